package dev.rowan.engine.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** Loops over longs that the compiler does not vectorize well by itself. */
public final class LongKernels {
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    /** Adding a whole number below 2^51 to this one's bits adds it to its value, which needs no conversion. */
    private static final double CARRIER = 0x1.8p52;

    private LongKernels() {}

    /**
     * The compiler vectorizes a sum only if the loop does something more, so it flips the sign bits. The Vector API is
     * no way out: compiled early, a vector that is carried from one round to the next may stay boxed for good.
     */
    public static long sum(long[] values, int size) {
        long sum = 0;
        for (int row = 0; row < size; row++) {
            sum += values[row] ^ Long.MIN_VALUE;
        }
        return sum - size * Long.MIN_VALUE;
    }

    /** The sum of the values' signed high halves, which cannot overflow. */
    public static long sumOfHighHalves(long[] values, int size) {
        // Moved into the unsigned range first, because not every processor shifts signed longs in lanes.
        long sum = 0;
        for (int row = 0; row < size; row++) {
            sum += (values[row] ^ Long.MIN_VALUE) >>> Integer.SIZE;
        }
        return sum + (long) size * Integer.MIN_VALUE;
    }

    /** Divides whole numbers, each within 2^51 of 0. */
    public static void divide(long[] values, int size, double divisor, double[] quotients) {
        long carrierBits = Double.doubleToRawLongBits(CARRIER);
        int row = 0;
        for (int bound = LONGS.loopBound(size); row < bound; row += LONGS.length()) {
            DoubleVector carried = LongVector.fromArray(LONGS, values, row).add(carrierBits).reinterpretAsDoubles();
            carried.sub(CARRIER).div(divisor).intoArray(quotients, row);
        }
        for (; row < size; row++) {
            quotients[row] = values[row] / divisor;
        }
    }
}
