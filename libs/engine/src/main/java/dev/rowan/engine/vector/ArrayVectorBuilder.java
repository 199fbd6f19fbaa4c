package dev.rowan.engine.vector;

import dev.rowan.engine.type.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class ArrayVectorBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] offsets;

    public ArrayVectorBuilder(DataType elementType, int expectedRows) {
        elements = VectorBuilder.of(elementType, expectedRows);
        offsets = new int[expectedRows + 1];
    }

    /** Takes the elements of the next row, which {@link #endRow} then closes. */
    public VectorBuilder elements() {
        return elements;
    }

    public void endRow() {
        append(false);
    }

    @Override
    public void add(@Nullable Object value) {
        if (value != null) {
            for (Object element : (List<?>) value) {
                elements.add(element);
            }
        }
        append(value == null);
    }

    private void append(boolean isNull) {
        reserve(1);
        noteNull(isNull);
        offsets[++size] = elements.size();
    }

    @Override
    public void addRange(Vector source, int from, int count) {
        ArrayVector arrays = (ArrayVector) source;
        reserve(count);
        noteNulls(arrays.nulls(), from, count);
        int first = arrays.offsets()[from];
        for (int i = 1; i <= count; i++) {
            offsets[size + i] = elements.size() + arrays.offsets()[from + i] - first;
        }
        elements.addRange(arrays.elements(), first, arrays.offsets()[from + count] - first);
        size += count;
    }

    private void reserve(int count) {
        if (size + count >= offsets.length) {
            offsets = Arrays.copyOf(offsets, grownLength(offsets.length, size + count + 1));
        }
    }

    @Override
    public ArrayVector build() {
        return new ArrayVector(offsets, elements.build(), nulls, size);
    }

    @Override
    public void clear() {
        super.clear();
        elements.clear();
    }
}
