package dev.rowan.segments.sink;

import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.vector.LongVector;
import java.util.Arrays;
import java.util.List;

/** The time chunks that a write may fill. A chunk that its intervals cover in part counts whole, as in Druid. */
public final class TimeChunks {
    private final Granularity granularity;
    private final List<Interval> covered;
    private final long[] starts;
    private final Interval window;

    public TimeChunks(Granularity granularity, List<Interval> intervals) {
        this(granularity, intervals, Interval.ETERNITY);
    }

    /** @param window no time outside it is covered, even in a chunk that it overlaps */
    public TimeChunks(Granularity granularity, List<Interval> intervals, Interval window) {
        this.window = window;
        this.granularity = granularity;
        covered = Interval.condense(intervals.stream().map(this::widen).toList());
        starts = covered.stream().mapToLong(Interval::start).toArray();
    }

    private Interval widen(Interval interval) {
        return granularity.isAll() || interval.equals(Interval.ETERNITY)
                ? interval
                : new Interval(granularity.bucketStart(interval.start()), granularity.next(interval.end() - 1));
    }

    public List<Interval> covered() {
        return covered;
    }

    public boolean coverEverything() {
        return covered.equals(List.of(Interval.ETERNITY)) && window.equals(Interval.ETERNITY);
    }

    public boolean cover(long time) {
        int index = indexOf(time);
        return index >= 0 && covered.get(index).contains(time) && window.contains(time);
    }

    /** The chunk of a time that is covered. Under the granularity {@code all}, each interval is one. */
    Interval chunkOf(long time) {
        return granularity.isAll() ? covered.get(indexOf(time)) : granularity.bucket(time);
    }

    /** Each time's bucket start, but never earlier than its chunk's, so that no row leaves its chunk. */
    public LongVector truncate(LongVector times, Granularity buckets) {
        if (buckets.equals(Granularity.NONE)) {
            return times;
        }
        long[] exact = times.values();
        long[] truncated = new long[times.size()];
        Interval chunk = new Interval(0, 0);
        long start = 0;
        long end = 0;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < truncated.length; row++) {
            long time = exact[row];
            if (time < start || time >= end) {
                chunk = chunk.contains(time) ? chunk : chunkOf(time);
                Interval bucket = buckets.bucket(time);
                start = Math.max(bucket.start(), chunk.start());
                end = Math.min(bucket.end(), chunk.end());
                min = Math.min(min, start);
                max = Math.max(max, start);
            }
            truncated[row] = start;
        }
        return new LongVector(truncated, null, truncated.length, min, max);
    }

    private int indexOf(long time) {
        int found = Arrays.binarySearch(starts, time);
        return found >= 0 ? found : -found - 2;
    }
}
