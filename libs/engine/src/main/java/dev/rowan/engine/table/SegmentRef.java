package dev.rowan.engine.table;

import dev.rowan.engine.time.Interval;
import java.util.List;

/**
 * One immutable segment file, as a table version sees it.
 *
 * @param id unique for ever, so it may key any cache
 * @param storageKey where deep storage keeps the file
 * @param chunk the time chunk that the segment was written for
 * @param visible the condensed parts of the chunk that no later overwrite has replaced
 * @param minTime the time of the file's first row, visible or not
 * @param maxTime the time of the file's last row, visible or not
 * @param ranges of the columns that the segment was partitioned by
 */
public record SegmentRef(
        String id,
        String storageKey,
        Interval chunk,
        List<Interval> visible,
        long minTime,
        long maxTime,
        long rows,
        long bytes,
        List<ColumnRange> ranges) {
    /** The storage key of a stand-in for rows that are computed when they are read. */
    public static final String NO_FILE = "";

    private static final String LIVE = "live:";

    public SegmentRef {
        visible = List.copyOf(visible);
        ranges = List.copyOf(ranges);
    }

    /** A segment that is partitioned by time alone. */
    public SegmentRef(
            String id,
            String storageKey,
            Interval chunk,
            List<Interval> visible,
            long minTime,
            long maxTime,
            long rows,
            long bytes) {
        this(id, storageKey, chunk, visible, minTime, maxTime, rows, bytes, List.of());
    }

    /** The storage key of a segment that is not committed, and that only this node has, in its memory. */
    public static String liveKey(String nodeId, String unique) {
        return LIVE + nodeId + "/" + unique;
    }

    public boolean live() {
        return storageKey.startsWith(LIVE);
    }

    /** The id of the node that has this live segment. */
    public String liveNode() {
        return storageKey.substring(LIVE.length(), storageKey.lastIndexOf('/'));
    }

    /** The same file, of which other time counts. */
    public SegmentRef visibleIn(List<Interval> times) {
        return new SegmentRef(id, storageKey, chunk, times, minTime, maxTime, rows, bytes, ranges);
    }
}
