package dev.rowan.engine.vector;

import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects rows into one batch on the heap, which may have any number of rows. */
public final class BatchBuilder {
    private final List<VectorBuilder> columns = new ArrayList<>();
    private int size;

    public BatchBuilder(List<DataType> types) {
        this(types, 8);
    }

    public BatchBuilder(List<DataType> types, int expectedRows) {
        for (DataType type : types) {
            columns.add(VectorBuilder.of(type, expectedRows));
        }
    }

    public void add(Batch batch) {
        addRange(batch, 0, batch.size());
    }

    public void addRange(Batch batch, int from, int count) {
        for (int column = 0; column < columns.size(); column++) {
            columns.get(column).addRange(batch.column(column), from, count);
        }
        size += count;
    }

    public void addRow(List<? extends @Nullable Object> values) {
        for (int column = 0; column < columns.size(); column++) {
            columns.get(column).add(values.get(column));
        }
        size++;
    }

    /** Starts again in the same arrays, which ends the life of what was built. */
    public void clear() {
        columns.forEach(VectorBuilder::clear);
        size = 0;
    }

    public int size() {
        return size;
    }

    public long bytes() {
        return build().bytes();
    }

    public Batch build() {
        return Batch.of(columns.stream().map(VectorBuilder::build).toList(), size, Scratch.HEAP);
    }
}
