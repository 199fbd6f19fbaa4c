package dev.rowan.engine.function;

import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;

/** Strings that were chosen by computing their ids as numbers. */
public final class Labels {
    /** A dictionary of computed strings starts afresh beyond this many, so that it does not grow with the table. */
    public static final int MAX_REMEMBERED = 1 << 16;

    private Labels() {}

    public static StringVector of(LongVector numbers, Dictionary dictionary, Scratch scratch) {
        int size = numbers.size();
        long[] values = numbers.values();
        int[] ids = scratch.ints(size);
        for (int row = 0; row < size; row++) {
            ids[row] = (int) values[row];
        }
        byte[] nulls = numbers.nulls();
        if (nulls != null) {
            for (int row = 0; row < size; row++) {
                ids[row] &= nulls[row] - 1;
            }
        }
        return new StringVector(ids, dictionary, size);
    }
}
