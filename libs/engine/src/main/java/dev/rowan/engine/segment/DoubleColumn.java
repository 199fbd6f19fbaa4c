package dev.rowan.engine.segment;

import dev.rowan.engine.simd.LongKernels;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import org.jspecify.annotations.Nullable;

/**
 * Floating-point numbers. Where each is exactly a whole number divided by one power of ten, as prices and readings are,
 * those whole numbers are stored; otherwise the bits.
 */
public record DoubleColumn(boolean floats, int decimals, NullBits nulls, PackedLongs codes) implements StoredColumn {
    private static final int RAW_BITS = -1;
    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    private static final long MAX_CODE = 1L << 50;

    static void write(SectionWriter out, DoubleVector doubles, boolean floats) {
        long[] codes = new long[doubles.size()];
        int decimals = 0;
        while (decimals < POWERS_OF_TEN.length && !scale(doubles, POWERS_OF_TEN[decimals], floats, codes)) {
            decimals++;
        }
        if (decimals == POWERS_OF_TEN.length) {
            decimals = RAW_BITS;
            for (int row = 0; row < codes.length; row++) {
                double value = doubles.values()[row];
                codes[row] = floats ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
            }
        }
        out.writeInt(decimals);
        NullBits.write(out, doubles.nulls(), doubles.size());
        PackedLongsWriter.write(out, new LongVector(codes, doubles.nulls(), codes.length));
    }

    private static boolean scale(DoubleVector doubles, double power, boolean floats, long[] codes) {
        for (int row = 0; row < codes.length; row++) {
            if (!doubles.isNull(row)) {
                double value = doubles.values()[row];
                long code = Math.round(value * power);
                double restored = floats ? (float) (code / power) : code / power;
                if (code <= -MAX_CODE || code >= MAX_CODE || Double.compare(restored, value) != 0) {
                    return false;
                }
                codes[row] = code;
            }
        }
        return true;
    }

    @Override
    public DoubleVector read(Rows rows, Scratch scratch) {
        int count = rows.count();
        long[] stored = codes.read(rows, null, scratch).values();
        double[] values = scratch.doubles(count);
        if (decimals != RAW_BITS) {
            LongKernels.divide(stored, count, POWERS_OF_TEN[decimals], values);
            for (int row = 0; floats && row < count; row++) {
                values[row] = (float) values[row];
            }
        } else if (floats) {
            for (int row = 0; row < count; row++) {
                values[row] = Float.intBitsToFloat((int) stored[row]);
            }
        } else {
            for (int row = 0; row < count; row++) {
                values[row] = Double.longBitsToDouble(stored[row]);
            }
        }
        return new DoubleVector(values, nulls.read(rows, scratch), count);
    }

    /** A float is not exactly its decimal, so floats have no summary. */
    @Override
    public @Nullable Summary summary(Rows rows) {
        return floats || decimals == RAW_BITS ? null : codes.summary(rows, nulls, POWERS_OF_TEN[decimals]);
    }
}
