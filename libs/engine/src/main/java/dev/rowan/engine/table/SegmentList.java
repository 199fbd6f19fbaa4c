package dev.rowan.engine.table;

import dev.rowan.engine.operator.rows.Rows;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** Segments in order of {@code minTime}. Searching it by time and changing it both leave the other segments unread. */
public final class SegmentList extends AbstractList<SegmentRef> implements RandomAccess {
    private final SegmentRef[] segments;
    private final long[] maxTimes;
    private final long rows;
    /** For each segment, the latest time in it or any before it. Unlike the segments' own ends, these ascend. */
    private final long[] reach;

    private SegmentList(SegmentRef[] segments, long[] maxTimes, long rows) {
        this.segments = segments;
        this.maxTimes = maxTimes;
        this.rows = rows;
        this.reach = new long[segments.length];
        long latest = Long.MIN_VALUE;
        for (int i = 0; i < reach.length; i++) {
            latest = maxTimes[i] > latest ? maxTimes[i] : latest;
            reach[i] = latest;
        }
    }

    public static SegmentList of(List<SegmentRef> sorted) {
        return sorted instanceof SegmentList list
                ? list
                : new SegmentList(
                        sorted.toArray(SegmentRef[]::new), sorted.stream().mapToLong(SegmentRef::maxTime).toArray(),
                        sorted.stream().mapToLong(SegmentRef::rows).sum());
    }

    public SegmentList spliced(Splice splice, List<SegmentRef> additions) {
        SegmentList added = of(additions);
        return new SegmentList(
                splice.apply(segments, added.segments, new SegmentRef[splice.newLength()]),
                splice.apply(maxTimes, added.maxTimes, new long[splice.newLength()]),
                rows + added.rows - splice.removed().mapToLong(position -> segments[position].rows()).sum());
    }

    /** Those of all the files, visible or not. */
    public long rows() {
        return rows;
    }

    /** The position before which no segment has a row at or after the time. */
    public int firstReaching(long time) {
        return Rows.firstWhere(0, reach.length, i -> reach[i] >= time);
    }

    /** The latest time in any segment, visible or not. There must be one. */
    public long maxTime() {
        return reach[reach.length - 1];
    }

    @Override
    public SegmentRef get(int position) {
        return segments[position];
    }

    @Override
    public int size() {
        return segments.length;
    }
}
