package dev.rowan.engine.function.operator;

/** Takes the first value where a flag is 1 and the second where it is 0, in loops that the JIT vectorizes. */
final class BlendKernels {
    private BlendKernels() {}

    static void blend(long[] flags, long[] first, long[] second, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = second[row] ^ ((first[row] ^ second[row]) & -flags[row]);
        }
    }

    static void blend(long[] flags, double[] first, double[] second, int size, double[] results) {
        for (int row = 0; row < size; row++) {
            long otherwise = Double.doubleToRawLongBits(second[row]);
            long difference = Double.doubleToRawLongBits(first[row]) ^ otherwise;
            results[row] = Double.longBitsToDouble(otherwise ^ (difference & -flags[row]));
        }
    }
}
