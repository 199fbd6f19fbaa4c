package dev.rowan.engine.operator.window;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.operator.rows.CellOrder;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Vector;
import java.util.List;

/** One end of a RANGE frame, at a distance from the current row's key. A null key is near only to other nulls. */
record RangeEdge(Vector keys, SortKey key, double offset, boolean isEnd) {
    static RangeEdge of(Batch rows, List<SortKey> orderBy, double offset, boolean isEnd) {
        Vector keys = orderBy.size() == 1 ? rows.column(orderBy.getFirst().column()) : null;
        if (!(keys instanceof LongVector || keys instanceof DoubleVector)) {
            throw RowanException.invalid("A RANGE frame with an offset needs one ORDER BY key, a number or a time");
        }
        return new RangeEdge(keys, orderBy.getFirst(), offset, isEnd);
    }

    /** Whether a row lies before this end of the current row's frame. */
    boolean isBefore(int row, int current) {
        int order = compare(row, current);
        return isEnd ? order <= 0 : order < 0;
    }

    private int compare(int row, int current) {
        if (keys.isNull(row) || keys.isNull(current)) {
            return CellOrder.compare(keys, row, keys, current, key);
        }
        double distance = key.descending() ? -offset : offset;
        int order = keys instanceof LongVector longs
                ? compare(longs.values()[row], longs.values()[current], distance)
                : compare(((DoubleVector) keys).values(), row, current, distance);
        return key.descending() ? -order : order;
    }

    private static int compare(double[] values, int row, int current, double distance) {
        return ValueOrder.compareDoubles(values[row], values[current] + distance);
    }

    /** Subtracts before converting, so that large keys that are close together lose nothing. */
    private static int compare(long value, long current, double distance) {
        long difference = value - current;
        boolean overflows = ((value ^ current) & (value ^ difference)) < 0;
        return ValueOrder.compareDoubles(overflows ? (double) value - (double) current : (double) difference, distance);
    }
}
