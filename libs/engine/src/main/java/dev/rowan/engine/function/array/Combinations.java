package dev.rowan.engine.function.array;

import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every way to take one element from each of a row's lists, for all rows of a batch: what a lambda runs over. */
final class Combinations {
    private final Batch input;
    private final List<Vector> values;
    private final ArrayVector shape;
    private int @Nullable [] rows;

    private Combinations(Batch input, List<Vector> values, int[] offsets, byte @Nullable [] nulls) {
        this.input = input;
        this.values = values;
        this.shape = new ArrayVector(offsets, values.getFirst(), nulls, input.size());
    }

    /** A row is null where any of its lists is. The last list varies fastest. */
    static Combinations of(Batch input, List<ArrayVector> lists) {
        ArrayVector first = lists.getFirst();
        if (lists.size() == 1) {
            return new Combinations(input, List.of(first.elements()), first.offsets(), first.nulls());
        }
        Scratch scratch = input.scratch();
        int size = input.size();
        int[] offsets = scratch.ints(size + 1);
        offsets[0] = 0;
        for (int row = 0; row < size; row++) {
            long count = 1;
            for (ArrayVector list : lists) {
                count = Math.min(count * list.length(row), Integer.MAX_VALUE);
            }
            offsets[row + 1] = Elements.checkedCount(offsets[row] + count);
        }
        int total = offsets[size];
        int[] remaining = scratch.ints(total);
        for (int row = 0; row < size; row++) {
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                remaining[at] = at - offsets[row];
            }
        }
        List<Vector> values = new ArrayList<>();
        byte[] nulls = null;
        for (ArrayVector list : lists.reversed()) {
            int[] positions = scratch.ints(total);
            for (int row = 0; row < size; row++) {
                for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                    positions[at] = list.offsets()[row] + remaining[at] % list.length(row);
                    remaining[at] /= list.length(row);
                }
            }
            values.addFirst(list.elements().gather(positions, total, scratch));
            nulls = Nulls.union(nulls, list.nulls(), size, scratch);
        }
        return new Combinations(input, values, offsets, nulls);
    }

    /** Which combinations belong to which row. Its elements are those taken from the first list. */
    ArrayVector shape() {
        return shape;
    }

    int count() {
        return shape.elements().size();
    }

    /** The input row of each combination. */
    int[] rows() {
        if (rows == null) {
            rows = Elements.rows(shape, input.scratch());
        }
        return rows;
    }

    /** A row for each combination: the elements, and then the input's columns. */
    Batch batch() {
        int lists = values.size();
        return Batch.lazy(lists + input.width(), count(), input.scratch(), column -> column < lists
                ? values.get(column)
                : input.column(column - lists).gather(rows(), count(), input.scratch()));
    }

    /** Lists that hold one result for each combination. */
    ArrayVector listsOf(Vector results) {
        return new ArrayVector(shape.offsets(), results, shape.nulls(), shape.size());
    }
}
