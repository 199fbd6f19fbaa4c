package dev.rowan.engine.operator.window;

import dev.rowan.engine.operator.rows.CellOrder;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * Sorted rows, divided wherever certain columns change.
 *
 * @param starts the first row of each stretch, and then the number of rows
 */
record Stretches(int[] starts) {
    static Stretches whole(int rows) {
        return new Stretches(new int[] {0, rows});
    }

    int count() {
        return starts.length - 1;
    }

    int start(int stretch) {
        return starts[stretch];
    }

    int end(int stretch) {
        return starts[stretch + 1];
    }

    /** The stretch that holds a row. */
    int indexOf(int row) {
        return Rows.firstWhere(0, count(), stretch -> end(stretch) > row);
    }

    /** These stretches, divided further where any of the columns changes. */
    Stretches splitBy(Batch rows, List<Integer> columns) {
        if (columns.isEmpty()) {
            return this;
        }
        boolean[] begins = new boolean[rows.size() + 1];
        for (int start : starts) {
            begins[start] = true;
        }
        for (int column : columns) {
            markChanges(rows.column(column), begins);
        }
        IntArrayList split = new IntArrayList();
        for (int row = 0; row < begins.length; row++) {
            if (begins[row]) {
                split.add(row);
            }
        }
        return new Stretches(split.toIntArray());
    }

    private static void markChanges(Vector values, boolean[] begins) {
        if (values instanceof LongVector longs && longs.nulls() == null) {
            for (int row = 1; row < longs.size(); row++) {
                begins[row] |= longs.values()[row - 1] != longs.values()[row];
            }
            return;
        }
        for (int row = 1; row < values.size(); row++) {
            begins[row] = begins[row] || CellOrder.compare(values, row - 1, values, row) != 0;
        }
    }
}
