package dev.rowan.engine.vector;

import org.jspecify.annotations.Nullable;

/** Floating-point numbers. The value at a null row is arbitrary. */
public record DoubleVector(double[] values, byte @Nullable [] nulls, int size) implements Vector {
    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row] != 0;
    }

    @Override
    public @Nullable Double get(int row) {
        return isNull(row) ? null : values[row];
    }

    @Override
    public DoubleVector gather(int[] rows, int count, Scratch scratch) {
        double[] gathered = scratch.doubles(count);
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return new DoubleVector(gathered, Nulls.gather(nulls, rows, count, scratch), count);
    }

    @Override
    public DoubleVector slice(int from, int count, Scratch scratch) {
        double[] sliced = scratch.doubles(count);
        System.arraycopy(values, from, sliced, 0, count);
        return new DoubleVector(sliced, Nulls.slice(nulls, from, count, scratch), count);
    }

    @Override
    public long bytes() {
        return (long) values.length * Double.BYTES + (nulls == null ? 0 : nulls.length);
    }
}
