package dev.rowan.engine.function.array;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Moves between the rows of a list vector and its flat elements. */
public final class Elements {
    /** The most elements that the lists computed for one batch may hold together. */
    static final int MAX_PER_BATCH = 16_000_000;

    private Elements() {}

    /** For each element, the value that its row has in {@code perRow}. */
    public static int[] repeat(int[] perRow, ArrayVector lists, Scratch scratch) {
        int[] perElement = rows(lists, scratch);
        for (int element = 0; element < lists.elements().size(); element++) {
            perElement[element] = perRow[perElement[element]];
        }
        return perElement;
    }

    /** For each element, the row that holds it. */
    public static int[] rows(ArrayVector lists, Scratch scratch) {
        int[] offsets = lists.offsets();
        int count = offsets[lists.size()];
        int[] rows = scratch.ints(count + 1);
        Arrays.fill(rows, 0, count, 0);
        // Marking where rows start and carrying the marks on has no branch that depends on a list's length.
        for (int row = 0; row < lists.size(); row++) {
            rows[offsets[row]] = row;
        }
        int current = 0;
        for (int element = 0; element < count; element++) {
            current = Math.max(current, rows[element]);
            rows[element] = current;
        }
        return rows;
    }

    /** Replaces ascending positions of elements by their rows, each once, and returns how many rows there are. */
    static int toDistinctRows(int[] positions, int count, int[] rowOfElement) {
        int rows = 0;
        int previous = -1;
        for (int i = 0; i < count; i++) {
            int row = rowOfElement[positions[i]];
            positions[rows] = row;
            rows += (previous - row) >>> 31;
            previous = row;
        }
        return rows;
    }

    /** The numbers from 0 up to {@code count}. */
    public static int[] ascending(int count, Scratch scratch) {
        int[] numbers = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            numbers[i] = i;
        }
        return numbers;
    }

    /** Each value as a list of one, and each null as a null list. */
    static ArrayVector singletons(Vector values, Scratch scratch) {
        int size = values.size();
        byte[] nulls = Nulls.of(values, scratch);
        if (nulls == null) {
            return new ArrayVector(ascending(size + 1, scratch), values, null, size);
        }
        int[] offsets = scratch.ints(size + 1);
        int[] present = scratch.ints(size);
        offsets[0] = 0;
        for (int row = 0; row < size; row++) {
            present[offsets[row]] = row;
            offsets[row + 1] = offsets[row] + 1 - nulls[row];
        }
        return new ArrayVector(offsets, values.gather(present, offsets[size], scratch), nulls, size);
    }

    /** The lists with each empty one made null. */
    static ArrayVector emptyAsNull(ArrayVector lists, Scratch scratch) {
        byte[] nulls = scratch.bytes(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            nulls[row] = (byte) ((lists.length(row) - 1) >>> 31);
        }
        return new ArrayVector(lists.offsets(), lists.elements(), nulls, lists.size());
    }

    /** The lists with each null or empty one made a list of one null. */
    static ArrayVector emptyAsOneNull(ArrayVector lists, Scratch scratch) {
        int anyEmpty = 0;
        for (int row = 0; row < lists.size(); row++) {
            anyEmpty |= lists.length(row) - 1;
        }
        if (anyEmpty >= 0) {
            return new ArrayVector(lists.offsets(), lists.elements(), null, lists.size());
        }
        int[] offsets = scratch.ints(lists.size() + 1);
        int[] positions = scratch.ints(lists.elements().size() + lists.size());
        int count = 0;
        for (int row = 0; row < lists.size(); row++) {
            offsets[row] = count;
            if (lists.length(row) == 0) {
                positions[count++] = -1;
            }
            for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                positions[count++] = element;
            }
        }
        offsets[lists.size()] = count;
        Vector elements =
                count == lists.elements().size() ? lists.elements() : pick(lists.elements(), positions, count, scratch);
        return new ArrayVector(offsets, elements, null, lists.size());
    }

    /** Lists of strings in the form of multi-value strings, where a list that is empty or just a null is null. */
    static ArrayVector asMultiValues(ArrayVector lists, Scratch scratch) {
        int[] ids = ((StringVector) lists.elements()).ids();
        int[] rows = rows(lists, scratch);
        int[] kept = scratch.ints(lists.elements().size());
        int count = 0;
        for (int element = 0; element < lists.elements().size(); element++) {
            if (ids[element] != Dictionary.NULL_ID || lists.length(rows[element]) > 1) {
                kept[count++] = element;
            }
        }
        return emptyAsNull(count == lists.elements().size() ? lists : keep(lists, kept, count, scratch), scratch);
    }

    /** Keeps the elements at the first {@code count} of {@code positions}, which ascend. */
    static ArrayVector keep(ArrayVector lists, int[] positions, int count, Scratch scratch) {
        Vector kept = lists.elements().gather(positions, count, scratch);
        return new ArrayVector(countsBefore(lists, positions, count, scratch), kept, lists.nulls(), lists.size());
    }

    /** For each row, and for the end, how many of the ascending positions of elements come before it. */
    static int[] countsBefore(ArrayVector lists, int[] positions, int count, Scratch scratch) {
        int[] before = scratch.ints(lists.size() + 1);
        int passed = 0;
        for (int row = 0; row <= lists.size(); row++) {
            while (passed < count && positions[passed] < lists.offsets()[row]) {
                passed++;
            }
            before[row] = passed;
        }
        return before;
    }

    /** Like {@link Vector#gather}, where a negative position gives null. */
    static Vector pick(Vector values, int[] positions, int count, Scratch scratch) {
        if (values instanceof StringVector strings) {
            int[] ids = scratch.ints(count);
            for (int i = 0; i < count; i++) {
                ids[i] = positions[i] < 0 ? Dictionary.NULL_ID : strings.ids()[positions[i]];
            }
            return new StringVector(ids, strings.dictionary(), count);
        }
        if (values instanceof ObjectVector objects) {
            @Nullable Object[] picked = new Object[count];
            for (int i = 0; i < count; i++) {
                picked[i] = positions[i] < 0 ? null : objects.values()[positions[i]];
            }
            return new ObjectVector(picked, count);
        }
        byte[] nulls = scratch.bytes(count);
        for (int i = 0; i < count; i++) {
            nulls[i] = (byte) (positions[i] < 0 || values.isNull(positions[i]) ? 1 : 0);
        }
        if (values instanceof LongVector longs) {
            long[] picked = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                picked[i] = positions[i] < 0 ? 0 : longs.values()[positions[i]];
            }
            return new LongVector(picked, nulls, count);
        }
        if (values instanceof DoubleVector doubles) {
            double[] picked = scratch.doubles(count);
            for (int i = 0; i < count; i++) {
                picked[i] = positions[i] < 0 ? 0 : doubles.values()[positions[i]];
            }
            return new DoubleVector(picked, nulls, count);
        }
        return pickLists((ArrayVector) values, positions, nulls, count, scratch);
    }

    private static ArrayVector pickLists(ArrayVector lists, int[] positions, byte[] nulls, int count, Scratch scratch) {
        ListPositions picked = new ListPositions(count, scratch);
        for (int i = 0; i < count; i++) {
            if (nulls[i] == 0) {
                picked.addRange(lists.offsets()[positions[i]], lists.offsets()[positions[i] + 1]);
            }
            picked.endRow(nulls[i] != 0);
        }
        return picked.build(lists.elements());
    }

    static int checkedCount(long count) {
        if (count > MAX_PER_BATCH) {
            throw RowanException.invalid(
                    "An expression makes more than %,d array elements for one batch of rows", MAX_PER_BATCH);
        }
        return (int) count;
    }
}
