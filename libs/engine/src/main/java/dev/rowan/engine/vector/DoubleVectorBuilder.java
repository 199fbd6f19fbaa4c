package dev.rowan.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

public final class DoubleVectorBuilder extends VectorBuilder {
    private double[] values;

    public DoubleVectorBuilder(int expectedRows) {
        values = new double[expectedRows];
    }

    public void addDouble(double value) {
        append(value, false);
    }

    @Override
    public void add(@Nullable Object value) {
        append(value == null ? 0 : ((Number) value).doubleValue(), value == null);
    }

    private void append(double value, boolean isNull) {
        reserve(1);
        noteNull(isNull);
        values[size++] = value;
    }

    @Override
    public void addRange(Vector source, int from, int count) {
        DoubleVector doubles = (DoubleVector) source;
        reserve(count);
        noteNulls(doubles.nulls(), from, count);
        System.arraycopy(doubles.values(), from, values, size, count);
        size += count;
    }

    private void reserve(int count) {
        if (size + count > values.length) {
            values = Arrays.copyOf(values, grownLength(values.length, size + count));
        }
    }

    @Override
    public DoubleVector build() {
        return new DoubleVector(values, nulls, size);
    }
}
