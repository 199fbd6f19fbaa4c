package dev.rowan.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

public final class LongVectorBuilder extends VectorBuilder {
    private long[] values;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    public LongVectorBuilder(int expectedRows) {
        values = new long[expectedRows];
    }

    public void addLong(long value) {
        append(value, false);
    }

    @Override
    public void add(@Nullable Object value) {
        append(value == null ? 0 : ((Number) value).longValue(), value == null);
    }

    private void append(long value, boolean isNull) {
        reserve(1);
        noteNull(isNull);
        values[size++] = value;
        min = Long.MIN_VALUE;
        max = Long.MAX_VALUE;
    }

    @Override
    public void addRange(Vector source, int from, int count) {
        LongVector longs = (LongVector) source;
        reserve(count);
        noteNulls(longs.nulls(), from, count);
        System.arraycopy(longs.values(), from, values, size, count);
        size += count;
        min = Math.min(min, longs.min());
        max = Math.max(max, longs.max());
    }

    private void reserve(int count) {
        if (size + count > values.length) {
            values = Arrays.copyOf(values, grownLength(values.length, size + count));
        }
    }

    @Override
    public LongVector build() {
        return new LongVector(values, nulls, size, min, max);
    }

    @Override
    public void clear() {
        super.clear();
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
    }
}
