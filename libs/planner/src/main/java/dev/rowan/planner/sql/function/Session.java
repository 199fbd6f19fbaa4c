package dev.rowan.planner.sql.function;

import com.google.common.primitives.Longs;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Zones;
import java.time.Clock;
import java.util.Map;
import java.util.function.Function;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * What a query's values are read against.
 *
 * @param now the query's one current time, in epoch milliseconds
 */
public record Session(Catalog catalog, DateTimeZone zone, long now, long outerLimit) {
    /** The current time of a rollup's query, which has none: it is run piece by piece, at any time. */
    public static final long NO_CLOCK = Long.MIN_VALUE;

    public static Session of(Map<String, @Nullable Object> context, Catalog catalog, Clock clock) {
        DateTimeZone zone = read(context, "sqlTimeZone", Zones::parse, DateTimeZone.UTC);
        long now = read(context, "sqlCurrentTimestamp", Instants::parse, clock.millis());
        return new Session(catalog, zone, now, read(context, "sqlOuterLimit", Session::rowCount, Plan.NO_LIMIT));
    }

    public static long rowCount(String text) {
        Long count = Longs.tryParse(text);
        if (count == null || count < 0) {
            throw RowanException.invalid("A number of rows must be whole and not negative, but is [%s]", text);
        }
        return count;
    }

    private static <T> T read(Map<String, @Nullable Object> context, String key, Function<String, T> parser, T absent) {
        Object value = context.get(key);
        try {
            return value == null ? absent : parser.apply(value.toString());
        } catch (RowanException e) {
            throw RowanException.invalid("Context key [%s]: %s", key, e.getMessage());
        }
    }

    Expr zoneName() {
        return Expr.of(zone.getID());
    }
}
