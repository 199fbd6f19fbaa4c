package dev.rowan.engine.aggregate.collect;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.function.array.Elements;
import dev.rowan.engine.operator.sort.RowOrder;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Collects each group's values with their sort keys, and orders them only when the result is asked for. */
final class CollectAccumulator implements Accumulator {
    private final CollectedRows rows;
    private final List<Integer> keptArguments;
    private final List<SortKey> order;
    private final boolean skipsNulls;
    private final BiFunction<ArrayVector, Scratch, Vector> result;

    /**
     * @param keptArguments the value's argument and then those of the sort keys
     * @param order keys on the kept arguments, numbered from 0
     * @param result makes the results from each group's ordered values
     */
    CollectAccumulator(
            AggregateCall call,
            List<Integer> keptArguments,
            List<SortKey> order,
            boolean skipsNulls,
            BiFunction<ArrayVector, Scratch, Vector> result) {
        List<DataType> types = keptArguments.stream().map(index -> call.arguments().get(index).type()).toList();
        this.rows = new CollectedRows(call.function(), types);
        this.keptArguments = keptArguments;
        this.order = order;
        this.skipsNulls = skipsNulls;
        this.result = result;
    }

    @Override
    public void grow(int groupCount) {
        rows.grow(groupCount);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        Scratch scratch = arguments.scratch();
        Batch kept = Batch.lazy(
                keptArguments.size(), arguments.size(), scratch, column -> arguments.column(keptArguments.get(column)));
        int[] positions = scratch.ints(kept.size());
        int[] keptGroups = scratch.ints(kept.size());
        Vector values = kept.column(0);
        int count = 0;
        for (int row = 0; row < kept.size(); row++) {
            if (!skipsNulls || !values.isNull(row)) {
                positions[count] = row;
                keptGroups[count++] = groups[row];
            }
        }
        rows.add(keptGroups, kept.select(positions, count));
    }

    @Override
    public void merge(int[] groups, Batch states) {
        ArrayVector values = (ArrayVector) states.column(0);
        Batch elements = Batch.lazy(keptArguments.size(), values.elements().size(), states.scratch(),
                column -> ((ArrayVector) states.column(column)).elements());
        rows.add(Elements.repeat(groups, values, states.scratch()), elements);
    }

    @Override
    public List<Vector> states(int from, int count, Scratch scratch) {
        return List.copyOf(rows.lists(from, count, scratch));
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        List<ArrayVector> lists = rows.lists(from, count, scratch);
        ArrayVector values = lists.getFirst();
        int size = values.elements().size();
        int[] groups = Elements.rows(values, scratch);
        long[] groupKeys = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            groupKeys[i] = groups[i];
        }
        List<Vector> columns = new ArrayList<>(lists.stream().map(ArrayVector::elements).toList());
        List<SortKey> keys = new ArrayList<>(order);
        keys.addFirst(SortKey.of(columns.size(), false));
        columns.add(new LongVector(groupKeys, null, size, 0, count));
        int[] ordered = RowOrder.of(Batch.of(columns, size, Scratch.HEAP), keys);
        Vector elements = values.elements().gather(ordered, size, scratch);
        return result.apply(new ArrayVector(values.offsets(), elements, values.nulls(), count), scratch);
    }

    @Override
    public long bytes() {
        return rows.bytes();
    }
}
