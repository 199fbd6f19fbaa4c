package dev.rowan.metadata.catalog;

/** One version of a table. Number 0 is the table before its first commit. */
public record Version(long number, long committedAt, long rows, StoredState state) {
    static final Version NONE = new Version(0, Long.MIN_VALUE, 0, StoredState.EMPTY);
}
