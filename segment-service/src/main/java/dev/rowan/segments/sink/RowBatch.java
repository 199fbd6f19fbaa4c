package dev.rowan.segments.sink;

import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.util.List;

/**
 * Named columns on the heap.
 *
 * @param keyCount how many fields come before the metrics: the time, and then the dimensions
 */
public record RowBatch(List<Field> fields, int keyCount, Batch rows) {
    RowBatch gather(int[] order) {
        return new RowBatch(fields, keyCount, rows.gather(order, order.length, Scratch.HEAP).loaded());
    }
}
