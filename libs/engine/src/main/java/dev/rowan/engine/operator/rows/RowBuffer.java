package dev.rowan.engine.operator.rows;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects batches on the heap, and knows their size in constant time, whatever their types. */
public final class RowBuffer {
    /** A merge of many buffers copies a shared entry once for each piece that uses it, up to about this often. */
    private static final int COPIES_PER_ENTRY = 16;

    private static final int SAMPLED_STRINGS = 5;
    private static final int MIN_SAMPLED_ROWS = 64;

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
        addRange(batch, 0, batch.size());
    }

    public void addRange(Batch batch, int from, int count) {
        for (int column = 0; column < columns.length; column++) {
            Vector values = batch.column(column);
            columns[column].addRange(values, from, count);
            if (holdsObjects[column]) {
                objectBytes += values.slice(from, count, Scratch.HEAP).bytes();
            }
        }
        size = Math.addExact(size, count);
    }

    /** Whether adding the batch would end the sharing of a sorted dictionary, and so copy its text. */
    public boolean wouldCopyText(Batch batch) {
        for (int column = 0; column < columns.length && size > 0; column++) {
            if (columns[column].build() instanceof StringVector held
                    && held.dictionary().sorted()
                    && !held.dictionary().equals(((StringVector) batch.column(column)).dictionary())) {
                return true;
            }
        }
        return false;
    }

    public int size() {
        return size;
    }

    /** An estimate that includes text which is still on disk, since the next batch may cause it to be copied. */
    public long bytes() {
        long bytes = objectBytes;
        for (int column = 0; column < columns.length && size > 0; column++) {
            if (!holdsObjects[column]) {
                Vector values = columns[column].build();
                bytes += values.bytes() + storedTextBytes(values);
            }
        }
        return bytes;
    }

    private static long storedTextBytes(Vector values) {
        if (values instanceof ArrayVector lists) {
            return storedTextBytes(lists.elements());
        }
        if (!(values instanceof StringVector(int[] ids, Dictionary dictionary, int size))
                || size < MIN_SAMPLED_ROWS
                || dictionary.bytes() > 0) {
            return 0;
        }
        int[] lengths = new int[SAMPLED_STRINGS];
        for (int sample = 0; sample < lengths.length; sample++) {
            int id = ids[size / lengths.length * sample];
            lengths[sample] = dictionary.page(id).length(id);
        }
        // The median, so that one huge string cannot make a small input look too large to hold.
        Arrays.sort(lengths);
        return lengths[lengths.length / 2] * Math.min(size, (long) dictionary.size() * COPIES_PER_ENTRY);
    }

    /** The rows so far, as a batch that lives until more are added or the buffer is cleared. */
    public Batch build() {
        List<Vector> built = new ArrayList<>(columns.length);
        for (VectorBuilder column : columns) {
            built.add(column.build());
        }
        return Batch.of(built, size, Scratch.HEAP);
    }

    /** Starts again in the same arrays. */
    public void clear() {
        for (VectorBuilder column : columns) {
            column.clear();
        }
        objectBytes = 0;
        size = 0;
    }
}
