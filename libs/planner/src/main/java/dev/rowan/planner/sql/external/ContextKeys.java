package dev.rowan.planner.sql.external;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.JsonValues;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a statement's context that steer a load. */
public final class ContextKeys {
    private ContextKeys() {}

    public static long number(Map<String, @Nullable Object> context, String key, long least, long absent) {
        Object value = context.get(key);
        Long number = value == null ? Long.valueOf(absent) : Longs.tryParse(value.toString());
        if (number == null || number < least) {
            throw RowanException.invalid(
                    "The context key [%s] must be a whole number of at least %d, not [%s]", key, least, value);
        }
        return number;
    }

    /** One of the choices, of which the first is the default. */
    public static String choice(Map<String, ? extends @Nullable Object> context, String key, String... choices) {
        String value = Objects.toString(context.get(key), choices[0]).toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(value)) {
            throw RowanException.invalid(
                    "The context key [%s] must be one of %s, not [%s]", key, List.of(choices), value);
        }
        return value;
    }

    public static boolean flag(Map<String, ? extends @Nullable Object> context, String key, boolean absent) {
        return choice(context, key, String.valueOf(absent), String.valueOf(!absent)).equals("true");
    }

    /** Names in a list, in the JSON text of one, or separated by commas. */
    public static List<String> names(@Nullable Object given) {
        Object value = given instanceof String text && text.startsWith("[") ? JsonValues.parse(text) : given;
        return value instanceof List<?> names
                ? names.stream().map(String::valueOf).toList()
                : Splitter.on(',').trimResults().omitEmptyStrings().splitToList(Objects.toString(value, ""));
    }
}
