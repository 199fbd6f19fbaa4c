package dev.rowan.engine.operator.rows;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;

/** Collects batches on the heap, and knows their size in constant time, whatever their types. */
public final class RowBuffer {
    private final VectorBuilder[] columns;
    private final boolean[] holdsObjects;
    private long objectBytes;
    private int size;

    public RowBuffer(List<DataType> types) {
        this(types, 0);
    }

    public RowBuffer(List<DataType> types, int expectedRows) {
        columns = new VectorBuilder[types.size()];
        holdsObjects = new boolean[columns.length];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = VectorBuilder.of(types.get(column), expectedRows);
            holdsObjects[column] = holdsObjects(types.get(column));
        }
    }

    private static boolean holdsObjects(DataType type) {
        return switch (type.kind()) {
            case LONG, FLOAT, DOUBLE, STRING, MULTI_STRING -> false;
            case ARRAY -> holdsObjects(type.elementOrSelf());
            case JSON, SKETCH -> true;
        };
    }

    public void add(Batch batch) {
        for (int column = 0; column < columns.length; column++) {
            Vector values = batch.column(column);
            columns[column].addRange(values, 0, batch.size());
            if (holdsObjects[column]) {
                objectBytes += values.bytes();
            }
        }
        size = Math.addExact(size, batch.size());
    }

    public int size() {
        return size;
    }

    public long bytes() {
        long bytes = objectBytes;
        for (int column = 0; column < columns.length && size > 0; column++) {
            bytes += holdsObjects[column] ? 0 : columns[column].bytes();
        }
        return bytes;
    }

    /** The rows so far, as a batch that lives until more are added. */
    public Batch build() {
        List<Vector> built = new ArrayList<>(columns.length);
        for (VectorBuilder column : columns) {
            built.add(column.build());
        }
        return Batch.of(built, size, Scratch.HEAP);
    }
}
