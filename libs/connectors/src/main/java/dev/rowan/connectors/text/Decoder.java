package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.InputValues;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.UnreadableValue;
import dev.rowan.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/** Converts the cells of one field into a column, a window at a time. */
abstract class Decoder {
    final ColumnRequest request;
    final Cells cells;

    private final Problems problems;

    Decoder(ColumnRequest request, Cells cells, Problems problems) {
        this.request = request;
        this.cells = cells;
        this.problems = problems;
    }

    /** Converts the window, which starts at the batch's row {@code base}. Rows that it was never shown are null. */
    abstract void decode(int base, int count);

    abstract Column finish(int size);

    /** The slow path: a boxed value of the type. One that is unreadable is noted, and null. */
    final @Nullable Object convert(int base, int row, DataType type) {
        try {
            return InputValues.convert(cells.value(row), type);
        } catch (UnreadableValue e) {
            refuse(base + row, cells.text(row), e.getMessage());
            return null;
        }
    }

    final void refuse(int batchRow, @Nullable Object value, String complaint) {
        problems.badValue(batchRow, request.field(), value, complaint);
    }

    /** The length that an array should have to hold that many entries. */
    static int capacity(int length, int needed) {
        return needed <= length ? length : Math.max(needed, 2 * length);
    }
}
