package dev.rowan.query.run;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.error.RowanException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a query's context that control how it runs. As in Druid, a value may come as text. */
final class ContextOptions {
    static final long DEFAULT_TIMEOUT_MILLIS = TimeUnit.MINUTES.toMillis(5);

    private ContextOptions() {}

    static QueryOptions read(Map<String, ? extends @Nullable Object> context) {
        return new QueryOptions(
                timeout(context.get("timeout")), flag(context, "useCache", true), flag(context, "populateCache", true));
    }

    private static long timeout(@Nullable Object value) {
        if (value == null) {
            return DEFAULT_TIMEOUT_MILLIS;
        }
        double millis;
        try {
            millis = value instanceof Number number ? number.doubleValue() : Double.parseDouble(value.toString());
        } catch (NumberFormatException _) {
            millis = Double.NaN;
        }
        if (Double.isNaN(millis) || millis < 0) {
            throw RowanException.invalid("Context key [timeout] must be 0 or more milliseconds, but is [%s]", value);
        }
        return (long) Math.ceil(millis);
    }

    static boolean flag(Map<String, ? extends @Nullable Object> context, String key, boolean fallback) {
        Object value = context.get(key);
        return value == null ? fallback : switch (value.toString().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw RowanException.invalid("Context key [%s] must be true or false, but is [%s]", key, value);
        };
    }
}
