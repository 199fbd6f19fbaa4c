package dev.rowan.engine.segment;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A set of longs, as ascending ranges that include both ends and neither overlap nor touch. */
public final class ValueRanges {
    public static final ValueRanges NONE = new ValueRanges(new long[0]);
    public static final ValueRanges ALL = between(Long.MIN_VALUE, Long.MAX_VALUE);

    private final long[] bounds;

    private ValueRanges(long[] bounds) {
        this.bounds = bounds;
    }

    public static ValueRanges between(long low, long high) {
        return low > high ? NONE : new ValueRanges(new long[] {low, high});
    }

    /** Takes ranges in the order of their low ends. */
    public static final class Builder {
        private final LongArrayList bounds = new LongArrayList();

        public void add(long low, long high) {
            int last = bounds.size() - 1;
            if (last >= 0 && (low <= bounds.getLong(last) || low - 1 == bounds.getLong(last))) {
                bounds.set(last, Math.max(high, bounds.getLong(last)));
            } else {
                bounds.add(low);
                bounds.add(high);
            }
        }

        public ValueRanges build() {
            return new ValueRanges(bounds.toLongArray());
        }
    }

    public int count() {
        return bounds.length / 2;
    }

    public long low(int range) {
        return bounds[2 * range];
    }

    public long high(int range) {
        return bounds[2 * range + 1];
    }

    /** The first range that does not end before the value, or {@link #count} if there is none. */
    public int firstReaching(long value) {
        int found = Arrays.binarySearch(bounds, value);
        return (found < 0 ? -found - 1 : found) / 2;
    }

    public boolean contains(long value) {
        int range = firstReaching(value);
        return range < count() && low(range) <= value;
    }

    public ValueRanges complement() {
        Builder gaps = new Builder();
        long next = Long.MIN_VALUE;
        for (int range = 0; range < count(); range++) {
            if (low(range) > next) {
                gaps.add(next, low(range) - 1);
            }
            if (high(range) == Long.MAX_VALUE) {
                return gaps.build();
            }
            next = high(range) + 1;
        }
        gaps.add(next, Long.MAX_VALUE);
        return gaps.build();
    }

    public ValueRanges intersect(ValueRanges other) {
        Builder shared = new Builder();
        for (int i = 0, j = 0; i < count() && j < other.count(); ) {
            long low = Math.max(low(i), other.low(j));
            long high = Math.min(high(i), other.high(j));
            if (low <= high) {
                shared.add(low, high);
            }
            if (high(i) == high) {
                i++;
            } else {
                j++;
            }
        }
        return shared.build();
    }

    public static ValueRanges union(List<ValueRanges> sets) {
        List<long[]> ranges = new ArrayList<>();
        for (ValueRanges set : sets) {
            for (int range = 0; range < set.count(); range++) {
                ranges.add(new long[] {set.low(range), set.high(range)});
            }
        }
        ranges.sort(Comparator.comparingLong(range -> range[0]));
        Builder all = new Builder();
        ranges.forEach(range -> all.add(range[0], range[1]));
        return all.build();
    }
}
