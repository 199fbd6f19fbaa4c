package dev.rowan.contracts.spec;

import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Periods;
import java.util.List;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * What makes two input records the same event.
 *
 * @param columns the input fields or transforms that identify an event, sorted
 * @param windowMillis for how long after it arrived an id is kept, or 0 for as long as its time chunk is
 */
public record Deduplication(List<String> columns, long windowMillis) {
    private static final int MAX_COLUMNS = 64;
    private static final int MAX_WINDOW_YEARS = 1000;

    /** Null where the schema asks for none. */
    static @Nullable Deduplication parse(SpecObject schema) {
        List<String> columns = schema.texts("deduplicateBy").stream().distinct().sorted().toList();
        if (columns.size() > MAX_COLUMNS || columns.contains("")) {
            throw schema.invalid("deduplicateBy", "must list at most " + MAX_COLUMNS + " names, none of them empty");
        }
        if (!schema.has("deduplicateWindow")) {
            return columns.isEmpty() ? null : new Deduplication(columns, 0);
        }
        if (columns.isEmpty()) {
            throw schema.invalid("deduplicateWindow", "needs deduplicateBy, which says what an id is");
        }
        long window = schema.parse(
                "deduplicateWindow", text -> Periods.add(0, Periods.parse(text), 1, DateTimeZone.UTC));
        if (window <= 0 || window > MAX_WINDOW_YEARS * Granularity.YEAR.averageMillis()) {
            throw schema.invalid("deduplicateWindow", "must be above zero and at most " + MAX_WINDOW_YEARS + " years");
        }
        return new Deduplication(columns, window);
    }

    /** When an id that arrived at this time is forgotten. */
    public long expiry(long arrival) {
        return windowMillis == 0 ? Long.MAX_VALUE : arrival + windowMillis;
    }
}
