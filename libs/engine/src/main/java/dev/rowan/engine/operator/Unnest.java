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
import java.util.Arrays;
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
        ArrayVector given = keepEmpty ? padded(lists, batch.scratch()) : lists;
        int[] owners = given.owners(batch.scratch());
        int total = given.offsets()[given.size()];
        for (int from = 0; from < total; from += Batch.MAX_ROWS) {
            if (!emit(batch, owners, given.elements(), from, Math.min(Batch.MAX_ROWS, total - from))) {
                return false;
            }
        }
        return true;
    }

    /** Gives each list that has no elements a null. */
    private ArrayVector padded(ArrayVector lists, Scratch target) {
        int size = lists.size();
        int[] offsets = target.ints(size + 1);
        offsets[0] = 0;
        for (int row = 0; row < size; row++) {
            offsets[row + 1] = offsets[row] + Math.max(1, lists.length(row));
        }
        int total = offsets[size];
        if (total == lists.offsets()[size]) {
            return lists;
        }
        int[] owners = lists.owners(target);
        int[] sources = target.ints(total);
        Arrays.fill(sources, 0, total, Rows.NONE);
        for (int element = 0; element < lists.offsets()[size]; element++) {
            sources[element + offsets[owners[element]] - lists.offsets()[owners[element]]] = element;
        }
        Vector elements = Rows.gatherOrNull(lists.elements(), elementType, sources, total, target);
        return new ArrayVector(offsets, elements, null, size);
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

    private boolean emit(Batch batch, int[] owners, Vector elements, int from, int count) {
        execution.checkpoint();
        scratch.reset();
        int[] rows = scratch.ints(count);
        System.arraycopy(owners, from, rows, 0, count);
        Batch element = Batch.lazy(1, count, scratch, _ -> elements.slice(from, count, scratch));
        return consumer.accept(Rows.beside(batch.gather(rows, count, scratch), element, scratch));
    }
}
