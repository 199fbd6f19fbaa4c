package dev.rowan.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

public final class ObjectVectorBuilder extends VectorBuilder {
    private @Nullable Object[] values;

    public ObjectVectorBuilder(int expectedRows) {
        values = new Object[expectedRows];
    }

    @Override
    public void add(@Nullable Object value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, grownLength(size, size + 1));
        }
        values[size++] = value;
    }

    @Override
    public void addRange(Vector source, int from, int count) {
        for (int row = from; row < from + count; row++) {
            add(source.get(row));
        }
    }

    @Override
    public ObjectVector build() {
        return new ObjectVector(values, size);
    }
}
