package dev.rowan.contracts.supervisor;

/** What became of a stream's rows. Each row that was read is counted once. */
public record RowCounts(long processed, long thrownAway, long duplicates, long unparseable, long processedBytes) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0, 0, 0);
}
