package dev.rowan.contracts.supervisor;

/** What became of a stream's rows. Each row that was read is counted once. */
public record RowCounts(long processed, long thrownAway, long duplicates, long unparseable, long processedBytes) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0, 0, 0);

    public RowCounts plus(RowCounts other) {
        return new RowCounts(
                processed + other.processed,
                thrownAway + other.thrownAway,
                duplicates + other.duplicates,
                unparseable + other.unparseable,
                processedBytes + other.processedBytes);
    }

    /** In the order of the components. */
    public long[] toArray() {
        return new long[] {processed, thrownAway, duplicates, unparseable, processedBytes};
    }
}
