package dev.rowan.engine.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists. Row {@code r} holds the elements from {@code offsets[r]} up to {@code offsets[r + 1]}; the first offset is 0,
 * the last is the number of elements, and a null row has none.
 */
public record ArrayVector(int[] offsets, Vector elements, byte @Nullable [] nulls, int size) implements Vector {
    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row] != 0;
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    /** The row that each element belongs to. */
    public int[] owners(Scratch scratch) {
        int total = offsets[size];
        int[] owners = scratch.ints(total + 1);
        Arrays.fill(owners, 0, total + 1, 0);
        for (int row = 1; row < size; row++) {
            owners[offsets[row]]++;
        }
        Positions.accumulate(owners, total);
        return owners;
    }

    @Override
    public @Nullable List<@Nullable Object> get(int row) {
        if (isNull(row)) {
            return null;
        }
        List<@Nullable Object> list = new ArrayList<>(length(row));
        for (int element = offsets[row]; element < offsets[row + 1]; element++) {
            list.add(elements.get(element));
        }
        return list;
    }

    @Override
    public ArrayVector gather(int[] rows, int count, Scratch scratch) {
        int[] gathered = scratch.ints(count + 1);
        gathered[0] = 0;
        for (int i = 0; i < count; i++) {
            gathered[i + 1] = Math.addExact(gathered[i], length(rows[i]));
        }
        // A loop over each list would mispredict its end. So each list marks its jump, and one sum makes positions.
        int total = gathered[count];
        int[] positions = scratch.ints(total + 1);
        Arrays.fill(positions, 0, total + 1, 1);
        for (int i = 0, end = 1; i < count; i++) {
            positions[gathered[i]] += offsets[rows[i]] - end;
            end = offsets[rows[i] + 1];
        }
        Positions.accumulate(positions, total);
        Vector kept = elements.gather(positions, total, scratch);
        return new ArrayVector(gathered, kept, Nulls.gather(nulls, rows, count, scratch), count);
    }

    @Override
    public ArrayVector slice(int from, int count, Scratch scratch) {
        int[] sliced = scratch.ints(count + 1);
        for (int i = 0; i <= count; i++) {
            sliced[i] = offsets[from + i] - offsets[from];
        }
        Vector kept = elements.slice(offsets[from], sliced[count], scratch);
        return new ArrayVector(sliced, kept, Nulls.slice(nulls, from, count, scratch), count);
    }

    @Override
    public long bytes() {
        return (long) offsets.length * Integer.BYTES + elements.bytes() + (nulls == null ? 0 : nulls.length);
    }
}
