package dev.rowan.engine.segment;

import dev.rowan.engine.simd.LongKernels;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import org.jspecify.annotations.Nullable;

/**
 * Floating-point numbers. Where each is a whole number divided by one power of ten, as prices and readings are, those
 * whole numbers are stored; otherwise the bits.
 *
 * @param corrections for values that only nearly are such fractions, as sums of prices are, what to add to the bits
 */
public record DoubleColumn(
        boolean floats, int decimals, NullBits nulls, PackedLongs codes, @Nullable PackedLongs corrections)
        implements StoredColumn {
    private static final int RAW_BITS = -1;
    /** Added to the number of decimals where corrections follow. */
    private static final int CORRECTED = 16;
    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    private static final long MAX_CODE = 1L << 50;
    /** With larger codes or corrections, the two would save too little. */
    private static final long MAX_CORRECTED_CODE = 1L << 36;
    private static final long MAX_CORRECTION = 255;

    static void write(SectionWriter out, DoubleVector doubles, boolean floats) {
        long[] codes = new long[doubles.size()];
        long[] corrections = null;
        int decimals = fewestDecimals(doubles, floats, codes, null);
        if (decimals == RAW_BITS && !floats) {
            corrections = new long[codes.length];
            decimals = fewestDecimals(doubles, false, codes, corrections);
        }
        if (decimals == RAW_BITS) {
            corrections = null;
            for (int row = 0; row < codes.length; row++) {
                double value = doubles.values()[row];
                codes[row] = floats ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
            }
        }
        out.writeInt(corrections == null ? decimals : decimals + CORRECTED);
        NullBits.write(out, doubles.nulls(), doubles.size());
        PackedLongsWriter.write(out, new LongVector(codes, doubles.nulls(), codes.length));
        if (corrections != null) {
            PackedLongsWriter.write(out, new LongVector(corrections, doubles.nulls(), codes.length));
        }
    }

    static DoubleColumn read(SectionReader in, boolean floats) {
        int decimals = in.readInt();
        boolean corrected = decimals >= CORRECTED;
        return new DoubleColumn(floats, corrected ? decimals - CORRECTED : decimals, new NullBits(in),
                new PackedLongs(in), corrected ? new PackedLongs(in) : null);
    }

    private static int fewestDecimals(
            DoubleVector doubles, boolean floats, long[] codes, long @Nullable [] corrections) {
        for (int decimals = 0; decimals < POWERS_OF_TEN.length; decimals++) {
            if (scale(doubles, POWERS_OF_TEN[decimals], floats, codes, corrections)) {
                return decimals;
            }
        }
        return RAW_BITS;
    }

    private static boolean scale(
            DoubleVector doubles, double power, boolean floats, long[] codes, long @Nullable [] corrections) {
        long maxCode = corrections == null ? MAX_CODE : MAX_CORRECTED_CODE;
        long maxCorrection = corrections == null ? 0 : MAX_CORRECTION;
        for (int row = 0; row < codes.length; row++) {
            if (!doubles.isNull(row)) {
                double value = doubles.values()[row];
                long code = Math.round(value * power);
                long correction =
                        Double.doubleToRawLongBits(value) - Double.doubleToRawLongBits(restore(code, power, floats));
                if (code <= -maxCode || code >= maxCode || correction < -maxCorrection || correction > maxCorrection) {
                    return false;
                }
                codes[row] = code;
                if (corrections != null) {
                    corrections[row] = correction;
                }
            }
        }
        return true;
    }

    private static double restore(long code, double power, boolean floats) {
        return floats ? (float) (code / power) : code / power;
    }

    /** Whether the codes alone give the values, and so are in their order. */
    public boolean isDecimal() {
        return decimals != RAW_BITS && corrections == null;
    }

    /** In a {@link #isDecimal decimal} column, the least code that would stand for at least this value. */
    public long firstCodeAtLeast(double value) {
        long low = -MAX_CODE;
        for (long high = MAX_CODE; low < high; ) {
            long middle = (low + high) >> 1;
            if (restore(middle, POWERS_OF_TEN[decimals], floats) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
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
        if (corrections != null) {
            correct(values, corrections.read(rows, null, scratch).values(), count);
        }
        return new DoubleVector(values, nulls.read(rows, scratch), count);
    }

    private static void correct(double[] values, long[] corrections, int count) {
        for (int row = 0; row < count; row++) {
            values[row] = Double.longBitsToDouble(Double.doubleToRawLongBits(values[row]) + corrections[row]);
        }
    }

    /** A float is not exactly its decimal, so floats have no summary. */
    @Override
    public @Nullable Summary summary(Rows rows) {
        return floats || !isDecimal() ? null : codes.summary(rows, nulls, POWERS_OF_TEN[decimals]);
    }
}
