package dev.rowan.contracts.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all the writers of a table must agree on.
 *
 * @param definition that of a view, which the catalog only stores
 * @param source the table that this one is a view of
 */
public record TableProperties(
        @Nullable IdRule deduplication, @Nullable String definition, @Nullable String source) {
    public static final TableProperties NONE = new TableProperties(null, null, null);

    /**
     * How repeats are told. Columns and chunk are fixed until the table is dropped or wholly replaced.
     *
     * @param chunk the granularity within which an id is unique, as JSON
     * @param windowMillis how long after their commit ids are kept, or 0 for ever
     */
    public record IdRule(List<String> columns, String chunk, long windowMillis) {
        public IdRule {
            columns = List.copyOf(columns);
        }
    }

    public static TableProperties deduplicated(IdRule rule) {
        return new TableProperties(rule, null, null);
    }
}
