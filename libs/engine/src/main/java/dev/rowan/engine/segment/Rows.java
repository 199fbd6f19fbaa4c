package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a segment to read: {@code count} of them from {@code first} on, or those of an ascending list.
 *
 * @param mask where the listed rows are all in one block, perhaps a bit for each row of it, which is quicker to follow
 */
public record Rows(int @Nullable [] list, long @Nullable [] mask, int first, int count) {
    public static Rows range(int first, int count) {
        return new Rows(null, null, first, count);
    }

    public static Rows of(int[] list, int count) {
        if (count == 0) {
            return range(0, 0);
        }
        return list[count - 1] - list[0] < count ? range(list[0], count) : new Rows(list, null, list[0], count);
    }

    public Rows withMask(long[] bits) {
        return list == null ? this : new Rows(list, bits, first, count);
    }

    public int get(int position) {
        return list == null ? first + position : list[position];
    }

    public int last() {
        return get(count - 1);
    }

    /** The rows at these ascending positions. */
    public Rows select(int[] positions, int selected, Scratch scratch) {
        int[] rows = scratch.ints(selected);
        if (list == null) {
            for (int i = 0; i < selected; i++) {
                rows[i] = first + positions[i];
            }
        } else {
            for (int i = 0; i < selected; i++) {
                rows[i] = list[positions[i]];
            }
        }
        return of(rows, selected);
    }

    /** The row after each of these. */
    Rows following(Scratch scratch) {
        if (list == null) {
            return range(first + 1, count);
        }
        int[] next = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            next[i] = list[i] + 1;
        }
        return of(next, count);
    }

    /** The position after the last row that is in the same block as the row at this position. */
    int endOfBlock(int from) {
        int row = (get(from) | (PackedLongs.BLOCK_ROWS - 1)) + 1;
        if (list == null) {
            return Math.min(count, row - first);
        }
        int found = Arrays.binarySearch(list, from, count, row);
        return found < 0 ? -found - 1 : found;
    }
}
