package dev.rowan.engine.operator.window;

/**
 * Ranges of rows, each from its start up to its end, which is not before it. Starts and ends both ascend, and there are
 * {@code count} of each.
 */
record Frames(int[] starts, int[] ends, int count) {
    /** These frames without repeats. Writes where each one is among them. */
    Frames distinct(int[] places) {
        int distinctCount = 0;
        for (int frame = 0; frame < count; frame++) {
            boolean repeats = frame > 0 && starts[frame] == starts[frame - 1] && ends[frame] == ends[frame - 1];
            distinctCount += repeats ? 0 : 1;
            places[frame] = distinctCount - 1;
        }
        if (distinctCount == count) {
            return this;
        }
        Frames distinct = new Frames(new int[distinctCount], new int[distinctCount], distinctCount);
        for (int frame = 0; frame < count; frame++) {
            distinct.starts[places[frame]] = starts[frame];
            distinct.ends[places[frame]] = ends[frame];
        }
        return distinct;
    }
}
