package dev.rowan.engine.operator;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.List;

/** One worker's part of a {@link Plan.Unnest}. A value that is not a list is its own only element. */
final class Unnest implements BatchConsumer {
    private final Projection list;
    private final DataType elementType;
    private final boolean keepEmpty;
    private final Execution execution;
    private final BatchConsumer consumer;
    private final Scratch scratch = new Scratch();

    Unnest(Plan.Unnest plan, Execution execution, BatchConsumer consumer) {
        this.list = new Projection(List.of(plan.list()));
        this.elementType = plan.list().type().elementOrSelf();
        this.keepEmpty = plan.keepEmpty();
        this.execution = execution;
        this.consumer = consumer;
    }

    @Override
    public boolean accept(Batch batch) {
        ArrayVector lists = asLists(list.apply(batch).column(0), batch.scratch());
        int[] offsets = lists.offsets();
        int capacity = (int) Math.min(Batch.MAX_ROWS, (long) offsets[batch.size()] + batch.size());
        int[] rows = batch.scratch().ints(capacity);
        int[] elements = batch.scratch().ints(capacity);
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            boolean padded = keepEmpty && lists.length(row) == 0;
            int end = padded ? Rows.NONE + 1 : offsets[row + 1];
            for (int element = padded ? Rows.NONE : offsets[row]; element < end; element++) {
                rows[count] = row;
                elements[count++] = element;
                if (count == capacity) {
                    if (!emit(batch, rows, lists.elements(), elements, count)) {
                        return false;
                    }
                    count = 0;
                }
            }
        }
        return count == 0 || emit(batch, rows, lists.elements(), elements, count);
    }

    private static ArrayVector asLists(Vector values, Scratch scratch) {
        if (values instanceof ArrayVector lists) {
            return lists;
        }
        int[] offsets = scratch.ints(values.size() + 1);
        int[] present = scratch.ints(values.size());
        offsets[0] = 0;
        for (int row = 0; row < values.size(); row++) {
            present[offsets[row]] = row;
            offsets[row + 1] = offsets[row] + (values.isNull(row) ? 0 : 1);
        }
        return new ArrayVector(offsets, values.gather(present, offsets[values.size()], scratch), null, values.size());
    }

    private boolean emit(Batch batch, int[] rows, Vector values, int[] elements, int count) {
        execution.checkpoint();
        scratch.reset();
        Batch element =
                Batch.lazy(1, count, scratch, _ -> Rows.gatherOrNull(values, elementType, elements, count, scratch));
        return consumer.accept(Rows.beside(batch.gather(rows, count, scratch), element, scratch));
    }
}
