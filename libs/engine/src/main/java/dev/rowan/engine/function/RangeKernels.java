package dev.rowan.engine.function;

import dev.rowan.engine.vector.Positions;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tests of whether values lie from {@code low} to {@code high}, both inclusive, or {@code outside} that range. Every
 * comparison with a literal is one of these. The plain loop that ends each kernel does all the work on a processor
 * without 256-bit registers.
 */
public final class RangeKernels {
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_256;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_256;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
    private static final boolean WIDE = LongVector.SPECIES_PREFERRED.vectorBitSize() >= LONGS.vectorBitSize();
    private static final int STEP = 8;
    private static final int HALF_STEP = STEP / 2;
    private static final int ALL_ROWS = (1 << STEP) - 1;

    private RangeKernels() {}

    public static int select(long[] values, int size, long low, long high, boolean outside, int[] positions) {
        // Moving the range to the bottom of the longs leaves one comparison to make.
        long shift = Long.MIN_VALUE - low;
        long limit = high + shift;
        int flip = outside ? 0 : ALL_ROWS;
        int count = 0;
        int row = 0;
        for (int end = WIDE ? size - STEP : -1; row <= end; row += STEP) {
            long first = LongVector.fromArray(LONGS, values, row)
                    .add(shift).compare(VectorOperators.GT, limit).toLong();
            long second = LongVector.fromArray(LONGS, values, row + HALF_STEP)
                    .add(shift).compare(VectorOperators.GT, limit).toLong();
            int mask = ((int) (first | second << HALF_STEP) ^ flip) & ALL_ROWS;
            count = Positions.append(mask, row, positions, count);
        }
        for (; row < size; row++) {
            positions[count] = row;
            count += (values[row] + shift > limit) == outside ? 1 : 0;
        }
        return count;
    }

    public static int select(int[] values, int size, int low, int high, boolean outside, int[] positions) {
        int shift = Integer.MIN_VALUE - low;
        int limit = high + shift;
        int flip = outside ? 0 : ALL_ROWS;
        int count = 0;
        int row = 0;
        for (int end = WIDE ? size - STEP : -1; row <= end; row += STEP) {
            long beyond = IntVector.fromArray(INTS, values, row).add(shift).compare(VectorOperators.GT, limit).toLong();
            int mask = ((int) beyond ^ flip) & ALL_ROWS;
            count = Positions.append(mask, row, positions, count);
        }
        for (; row < size; row++) {
            positions[count] = row;
            count += (values[row] + shift > limit) == outside ? 1 : 0;
        }
        return count;
    }

    /** NaN is outside every range. */
    public static int select(double[] values, int size, double low, double high, boolean outside, int[] positions) {
        int flip = outside ? ALL_ROWS : 0;
        int count = 0;
        int row = 0;
        for (int end = WIDE ? size - STEP : -1; row <= end; row += STEP) {
            DoubleVector left = DoubleVector.fromArray(DOUBLES, values, row);
            DoubleVector right = DoubleVector.fromArray(DOUBLES, values, row + HALF_STEP);
            long first = left.compare(VectorOperators.GE, low).and(left.compare(VectorOperators.LE, high)).toLong();
            long second = right.compare(VectorOperators.GE, low).and(right.compare(VectorOperators.LE, high)).toLong();
            int mask = ((int) (first | second << HALF_STEP) ^ flip) & ALL_ROWS;
            count = Positions.append(mask, row, positions, count);
        }
        for (; row < size; row++) {
            positions[count] = row;
            count += (values[row] >= low && values[row] <= high) != outside ? 1 : 0;
        }
        return count;
    }

    /** Writes 1 for the rows that {@code select} would keep, and 0 for the others. */
    public static void flag(long[] values, int size, long low, long high, boolean outside, long[] results) {
        long inside = outside ? 0 : 1;
        long shift = Long.MIN_VALUE - low;
        long limit = high + shift;
        int row = 0;
        for (int end = WIDE ? size - HALF_STEP : -1; row <= end; row += HALF_STEP) {
            var beyond = LongVector.fromArray(LONGS, values, row).add(shift).compare(VectorOperators.GT, limit);
            LongVector.broadcast(LONGS, inside).blend(1 - inside, beyond).intoArray(results, row);
        }
        for (; row < size; row++) {
            results[row] = values[row] + shift > limit ? 1 - inside : inside;
        }
    }

    public static void flag(double[] values, int size, double low, double high, boolean outside, long[] results) {
        long inside = outside ? 0 : 1;
        int row = 0;
        for (int end = WIDE ? size - HALF_STEP : -1; row <= end; row += HALF_STEP) {
            DoubleVector next = DoubleVector.fromArray(DOUBLES, values, row);
            var within = next.compare(VectorOperators.GE, low).and(next.compare(VectorOperators.LE, high));
            LongVector.broadcast(LONGS, 1 - inside).blend(inside, within.cast(LONGS)).intoArray(results, row);
        }
        for (; row < size; row++) {
            results[row] = values[row] >= low && values[row] <= high ? inside : 1 - inside;
        }
    }

    /** Writes {@code result} from row {@code from} on while the values stay in the range; returns where they leave. */
    public static int fillRun(long[] values, int from, int size, long low, long high, long result, long[] results) {
        long shift = Long.MIN_VALUE - low;
        long limit = high + shift;
        int row = from;
        for (int end = WIDE ? size - HALF_STEP : -1; row <= end; row += HALF_STEP) {
            if (LongVector.fromArray(LONGS, values, row).add(shift).compare(VectorOperators.GT, limit).anyTrue()) {
                break;
            }
            LongVector.broadcast(LONGS, result).intoArray(results, row);
        }
        while (row < size && values[row] + shift <= limit) {
            results[row++] = result;
        }
        return row;
    }

    /** Whether each id is one more than the one before. */
    public static boolean areConsecutive(int[] ids, int size) {
        if (size == 0 || ids[size - 1] - ids[0] != size - 1) {
            return false;
        }
        int strays = 0;
        for (int row = 1; row < size; row++) {
            strays |= ids[row] - ids[row - 1] - 1;
        }
        return strays == 0;
    }
}
