package dev.rowan.engine.operator.rows;

import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.List;

/** Compares values where they lie in two vectors of one type, in the order of {@link ValueOrder}. */
public final class CellOrder {
    private CellOrder() {}

    /** Null is least. */
    public static int compare(Vector first, int firstRow, Vector second, int secondRow) {
        return compare(first, firstRow, second, secondRow, false, true);
    }

    public static int compare(Vector first, int firstRow, Vector second, int secondRow, SortKey key) {
        return compare(first, firstRow, second, secondRow, key.descending(), key.nullsFirst());
    }

    /** Orders two rows by the keys. A key's column is not computed unless the keys before it tie. */
    public static int compare(Batch first, int firstRow, Batch second, int secondRow, List<SortKey> keys) {
        for (int index = 0; index < keys.size(); index++) {
            SortKey key = keys.get(index);
            int order = compare(first.column(key.column()), firstRow, second.column(key.column()), secondRow, key);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private static int compare(
            Vector first, int firstRow, Vector second, int secondRow, boolean descending, boolean nullsFirst) {
        boolean firstIsNull = isNull(first, firstRow);
        boolean secondIsNull = isNull(second, secondRow);
        if (firstIsNull || secondIsNull) {
            return nullsFirst ? Boolean.compare(secondIsNull, firstIsNull) : Boolean.compare(firstIsNull, secondIsNull);
        }
        int order = compareValues(first, firstRow, second, secondRow);
        return descending ? -order : order;
    }

    /** Tests for the common classes, because a call through the interface would not be inlined. */
    private static boolean isNull(Vector vector, int row) {
        if (vector instanceof LongVector longs) {
            return longs.isNull(row);
        }
        return vector instanceof StringVector strings ? strings.isNull(row) : vector.isNull(row);
    }

    private static int compareValues(Vector first, int firstRow, Vector second, int secondRow) {
        if (first instanceof LongVector left && second instanceof LongVector right) {
            return Long.compare(left.values()[firstRow], right.values()[secondRow]);
        }
        if (first instanceof DoubleVector left && second instanceof DoubleVector right) {
            return ValueOrder.compareDoubles(left.values()[firstRow], right.values()[secondRow]);
        }
        if (first instanceof StringVector left && second instanceof StringVector right) {
            return compareStrings(left.dictionary(), left.ids()[firstRow], right.dictionary(), right.ids()[secondRow]);
        }
        if (first instanceof ArrayVector left && second instanceof ArrayVector right) {
            return compareLists(left, firstRow, right, secondRow);
        }
        return ValueOrder.compare(first.get(firstRow), second.get(secondRow));
    }

    private static int compareStrings(Dictionary first, int firstId, Dictionary second, int secondId) {
        if (first.equals(second) && (firstId == secondId || first.sorted())) {
            return Integer.compare(firstId, secondId);
        }
        return first.compare(firstId, second, secondId);
    }

    private static int compareLists(ArrayVector first, int firstRow, ArrayVector second, int secondRow) {
        int firstStart = first.offsets()[firstRow];
        int secondStart = second.offsets()[secondRow];
        int shared = Math.min(first.length(firstRow), second.length(secondRow));
        for (int at = 0; at < shared; at++) {
            int order = compare(first.elements(), firstStart + at, second.elements(), secondStart + at);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(first.length(firstRow), second.length(secondRow));
    }
}
