package dev.rowan.engine.function;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Conditions as vectors of 0, 1 and null, and the way between those and lists of positions. */
public final class Flags {
    private static final int[] COUNTING = IntStream.range(0, Batch.MAX_ROWS).toArray();

    private Flags() {}

    public static LongVector of(long[] values, byte @Nullable [] nulls, int size) {
        return new LongVector(values, nulls, size, 0, 1);
    }

    /** True at the first {@code count} of {@code positions}. */
    public static LongVector at(int[] positions, int count, byte @Nullable [] nulls, int size, Scratch scratch) {
        long[] values = scratch.longs(size);
        Arrays.fill(values, 0, size, 0);
        for (int i = 0; i < count; i++) {
            values[positions[i]] = 1;
        }
        return of(values, nulls, size);
    }

    /** One where the condition is true, and zero where it is false or null. */
    public static long[] trueOnes(LongVector flags, Scratch scratch) {
        byte[] nulls = flags.nulls();
        long[] values = flags.values();
        if (nulls == null) {
            return values;
        }
        long[] ones = scratch.longs(flags.size());
        for (int row = 0; row < flags.size(); row++) {
            ones[row] = values[row] & (nulls[row] - 1);
        }
        return ones;
    }

    public static int select(LongVector flags, int[] positions) {
        int count = RangeKernels.select(flags.values(), flags.size(), 1, 1, false, positions);
        return dropNulls(positions, count, flags.nulls());
    }

    public static int selectAll(int size, int[] positions) {
        int copied = Math.min(size, COUNTING.length);
        System.arraycopy(COUNTING, 0, positions, 0, copied);
        for (int row = copied; row < size; row++) {
            positions[row] = row;
        }
        return size;
    }

    public static int dropNulls(int[] positions, int count, byte @Nullable [] nulls) {
        if (nulls == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int position = positions[i];
            positions[kept] = position;
            kept += 1 - nulls[position];
        }
        return kept;
    }
}
