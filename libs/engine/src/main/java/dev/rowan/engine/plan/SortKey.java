package dev.rowan.engine.plan;

/** Orders rows by one column of the input. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {
    /** Druid's default: null is the least value. */
    public static SortKey of(int column, boolean descending) {
        return new SortKey(column, descending, !descending);
    }
}
