package dev.rowan.engine.aggregate;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import java.util.Arrays;

/** Finds runs of rows with equal keys, as time buckets are, which need no grouping row by row. */
final class KeyRuns {
    /** Shorter runs cost more to set up than they save. */
    private static final int MIN_AVERAGE_ROWS = 128;

    private KeyRuns() {}

    /** Writes where each run starts, and then the batch's size. Returns the number of runs, or 0 if they are short. */
    static int find(Batch keys, int[] starts) {
        int size = keys.size();
        int runs = 0;
        for (int start = 0; start < size; runs++) {
            if (runs > 1 + start / MIN_AVERAGE_ROWS) {
                return 0;
            }
            starts[runs] = start;
            int end = size;
            for (int key = 0; key < keys.width(); key++) {
                if (!(keys.column(key) instanceof LongVector longs) || longs.nulls() != null) {
                    return 0;
                }
                if (longs.min() != longs.max()) {
                    int change = Arrays.mismatch(longs.values(), start, end - 1, longs.values(), start + 1, end);
                    end = change < 0 ? end : start + change + 1;
                }
            }
            start = end;
        }
        starts[runs] = size;
        return runs;
    }

    static int[] newStarts(Batch keys) {
        return keys.scratch().ints(keys.size() / MIN_AVERAGE_ROWS + 4);
    }
}
