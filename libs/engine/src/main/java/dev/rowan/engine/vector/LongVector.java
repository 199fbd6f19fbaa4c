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
