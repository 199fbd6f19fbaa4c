package dev.rowan.query.run;

import dev.rowan.engine.error.RowanException;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The ids of queries, which go into response headers and logs. */
public final class QueryIds {
    private static final int MAX_LENGTH = 1000;

    private QueryIds() {}

    /** The id that the context has under this key, or else a new one. */
    public static String from(Map<String, ? extends @Nullable Object> context, String key) {
        String id = Objects.toString(context.get(key), "");
        if (id.length() > MAX_LENGTH || id.chars().anyMatch(Character::isISOControl)) {
            throw RowanException.invalid(
                    "Context key [%s] must have at most %d characters, and no control characters", key, MAX_LENGTH);
        }
        return id.isEmpty() ? UUID.randomUUID().toString() : id;
    }
}
