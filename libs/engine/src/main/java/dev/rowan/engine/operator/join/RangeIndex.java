package dev.rowan.engine.operator.join;

import dev.rowan.engine.operator.rows.CellOrder;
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
        return new RangeIndex(values.gather(extremeRows, rows.length, Scratch.HEAP), rightIsGreater);
    }

    /** Shortens each left row's stretch. */
    void narrow(Vector leftValues, int[] starts, int[] ends) {
        int worstOrderBefore = rightIsGreater ? -1 : 0;
        for (int row = 0; row < leftValues.size(); row++) {
            if (leftValues.isNull(row)) {
                ends[row] = starts[row];
                continue;
            }
            int low = starts[row];
            int high = ends[row];
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (CellOrder.compare(extremes, middle, leftValues, row) <= worstOrderBefore) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            (rightIsGreater ? starts : ends)[row] = low;
        }
    }
}
