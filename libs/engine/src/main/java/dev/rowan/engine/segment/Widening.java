package dev.rowan.engine.segment;

/** Turns unpacked codes into wider values. */
final class Widening {
    private Widening() {}

    static void addTo(int[] codes, int count, long base, long[] values, int from) {
        for (int i = 0; i < count; i++) {
            values[from + i] = codes[i] + base;
        }
    }
}
