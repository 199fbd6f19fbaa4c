package dev.rowan.engine.aggregate;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import org.jspecify.annotations.Nullable;

/** Moves state that is kept as a few interleaved numbers a group in and out of vectors. */
final class States {
    private States() {}

    static LongVector column(long[] state, int width, int field, int from, int count, Scratch scratch) {
        long[] values = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            values[i] = state[(from + i) * width + field];
        }
        return new LongVector(values, null, count);
    }

    static DoubleVector column(double[] state, int width, int field, int from, int count, Scratch scratch) {
        double[] values = scratch.doubles(count);
        for (int i = 0; i < count; i++) {
            values[i] = state[(from + i) * width + field];
        }
        return new DoubleVector(values, null, count);
    }

    /** A column of partial results, with 0 for null. */
    static long[] longs(Batch states, int column) {
        LongVector vector = (LongVector) states.column(column);
        if (vector.nulls() == null) {
            return vector.values();
        }
        long[] values = states.scratch().longs(states.size());
        for (int row = 0; row < states.size(); row++) {
            values[row] = vector.isNull(row) ? 0 : vector.values()[row];
        }
        return values;
    }

    /** A column of partial results, with 0 for null. */
    static double[] doubles(Batch states, int column) {
        DoubleVector vector = (DoubleVector) states.column(column);
        if (vector.nulls() == null) {
            return vector.values();
        }
        double[] values = states.scratch().doubles(states.size());
        for (int row = 0; row < states.size(); row++) {
            values[row] = vector.isNull(row) ? 0 : vector.values()[row];
        }
        return values;
    }

    /** The mask itself, or null where it marks no row. */
    static byte @Nullable [] ifAny(byte[] nulls, int count) {
        int any = 0;
        for (int row = 0; row < count; row++) {
            any |= nulls[row];
        }
        return any == 0 ? null : nulls;
    }
}
