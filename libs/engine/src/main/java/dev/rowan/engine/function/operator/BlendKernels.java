package dev.rowan.engine.function.operator;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** Takes the first value where a flag is 1 and the second where it is 0, without branching. */
final class BlendKernels {
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

    private BlendKernels() {}

    static void blend(long[] flags, long[] first, long[] second, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = second[row] ^ ((first[row] ^ second[row]) & -flags[row]);
        }
    }

    static void blend(long[] flags, long first, long[] second, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = second[row] ^ ((first ^ second[row]) & -flags[row]);
        }
    }

    static void blend(long[] flags, long first, long second, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = second ^ ((first ^ second) & -flags[row]);
        }
    }

    static void blend(long[] flags, double[] first, double[] second, int size, double[] results) {
        int row = 0;
        for (int end = LONGS.loopBound(size); row < end; row += LONGS.length()) {
            var takesFirst = LongVector.fromArray(LONGS, flags, row).eq(1).cast(DOUBLES);
            DoubleVector.fromArray(DOUBLES, second, row)
                    .blend(DoubleVector.fromArray(DOUBLES, first, row), takesFirst)
                    .intoArray(results, row);
        }
        for (; row < size; row++) {
            results[row] = flags[row] == 1 ? first[row] : second[row];
        }
    }
}
