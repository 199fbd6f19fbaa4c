package dev.rowan.engine.vector;

import org.jspecify.annotations.Nullable;

/**
 * Whole numbers. The value at a null row is arbitrary, but within the bounds like any other.
 *
 * @param min no value is less; a hint that lets kernels skip overflow checks, hashing and calendar arithmetic
 * @param max no value is greater
 */
public record LongVector(long[] values, byte @Nullable [] nulls, int size, long min, long max) implements Vector {
    public LongVector(long[] values, byte @Nullable [] nulls, int size) {
        this(values, nulls, size, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** This vector with the least and greatest of its values as bounds. */
    public LongVector withExactBounds() {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            least = Math.min(least, values[row]);
            greatest = Math.max(greatest, values[row]);
        }
        return new LongVector(values, nulls, size, least, greatest);
    }

    /** This vector, with bounds worked out if it had none. */
    public LongVector withBounds() {
        return min == Long.MIN_VALUE && max == Long.MAX_VALUE ? withExactBounds() : this;
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row] != 0;
    }

    @Override
    public @Nullable Long get(int row) {
        return isNull(row) ? null : values[row];
    }

    @Override
    public LongVector gather(int[] rows, int count, Scratch scratch) {
        long[] gathered = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return new LongVector(gathered, Nulls.gather(nulls, rows, count, scratch), count, min, max);
    }

    @Override
    public LongVector slice(int from, int count, Scratch scratch) {
        long[] sliced = scratch.longs(count);
        System.arraycopy(values, from, sliced, 0, count);
        return new LongVector(sliced, Nulls.slice(nulls, from, count, scratch), count, min, max);
    }

    @Override
    public long bytes() {
        return (long) values.length * Long.BYTES + (nulls == null ? 0 : nulls.length);
    }
}
