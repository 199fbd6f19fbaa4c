package dev.rowan.engine.operator.join;

import dev.rowan.engine.operator.rows.CellOrder;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;

/**
 * Narrows a stretch of right rows to those that may meet one inequality. Where the right value must be large, it keeps
 * the greatest value up to each place; where it must be small, the least value from each place on. Either ascends, so a
 * binary search finds the rows at one end that cannot match. That is exact for the value that the rows are sorted by,
 * and close for one that rises with it, such as the end of a range that is sorted by its start.
 */
record RangeIndex(Vector extremes, boolean rightIsGreater) {
    /** @param rows the right rows, group by group; none that is in a group has a null value */
    static RangeIndex of(Vector values, boolean rightIsGreater, int[] rows, int[] groupStarts) {
        int[] extremeRows = rows.clone();
        for (int group = 0; group + 1 < groupStarts.length; group++) {
            int first = groupStarts[group];
            int last = groupStarts[group + 1] - 1;
            int step = rightIsGreater ? 1 : -1;
            for (int at = (rightIsGreater ? first : last) + step; at >= first && at <= last; at += step) {
                int previous = extremeRows[at - step];
                if (Integer.signum(CellOrder.compare(values, previous, values, rows[at])) == step) {
                    extremeRows[at] = previous;
                }
            }
        }
        Vector extremes = values.gather(extremeRows, rows.length, Scratch.HEAP);
        return new RangeIndex(searchable(extremes, Scratch.HEAP), rightIsGreater);
    }

    private static Vector searchable(Vector values, Scratch scratch) {
        return values instanceof DoubleVector ? OrderedDoubles.encode(values, scratch) : values;
    }

    /** Shortens each left row's stretch. */
    void narrow(Vector leftValues, int[] starts, int[] ends, Scratch scratch) {
        Vector sought = searchable(leftValues, scratch);
        int[] edges = scratch.ints(sought.size());
        if (sought instanceof LongVector numbers) {
            searchNumbers(numbers, starts, ends, edges, scratch);
        } else {
            for (int row = 0; row < sought.size(); row++) {
                edges[row] = search(sought, row, starts[row], ends[row]);
            }
        }
        System.arraycopy(edges, 0, rightIsGreater ? starts : ends, 0, sought.size());
        byte[] nulls = Nulls.of(sought, scratch);
        for (int row = 0; nulls != null && row < sought.size(); row++) {
            ends[row] = nulls[row] == 0 ? ends[row] : starts[row];
        }
    }

    private int search(Vector sought, int row, int start, int end) {
        int leastOrderAfter = rightIsGreater ? 0 : 1;
        return Rows.firstWhere(start, end, at -> CellOrder.compare(extremes, at, sought, row) >= leastOrderAfter);
    }

    /** All rows take each step together and without a branch, so that their reads overlap. */
    private void searchNumbers(LongVector sought, int[] starts, int[] ends, int[] edges, Scratch scratch) {
        long[] sorted = ((LongVector) extremes).values();
        long[] values = sought.values();
        int size = sought.size();
        int[] lengths = scratch.ints(size);
        int longest = 0;
        for (int row = 0; row < size; row++) {
            edges[row] = starts[row];
            lengths[row] = ends[row] - starts[row];
            longest |= lengths[row];
        }
        int last = extremes.size() - 1;
        for (; longest > 0; longest >>= 1) {
            for (int row = 0; row < size; row++) {
                int length = lengths[row];
                long middle = sorted[Math.min(edges[row] + (length >> 1), last)];
                long before = rightIsGreater ? isLess(middle, values[row]) : ~isLess(values[row], middle);
                edges[row] += (length - (length >> 1)) & (int) before;
                lengths[row] = length >> 1;
            }
        }
    }

    /** All ones or all zeros. */
    private static long isLess(long first, long second) {
        long difference = first - second;
        return (difference ^ ((first ^ second) & (difference ^ first))) >> (Long.SIZE - 1);
    }
}
