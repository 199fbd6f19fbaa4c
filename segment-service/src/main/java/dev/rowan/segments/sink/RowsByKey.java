package dev.rowan.segments.sink;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Rows in a numbered bucket each, which spill to disk when memory runs out. */
public final class RowsByKey implements AutoCloseable {
    private final List<Field> fields;
    private final Staging<Integer> staging;

    public RowsByKey(List<DataType> types, Execution execution) {
        fields = IntStream.range(0, types.size()).mapToObj(i -> new Field("column " + i, types.get(i))).toList();
        staging = new Staging<>(execution, () -> new RowLayout.Snapshot(fields, 0));
    }

    /** @param keyOfRow should give long runs of one key */
    public void add(Batch rows, IntUnaryOperator keyOfRow) {
        List<Staging.Range<Integer>> ranges = new ArrayList<>();
        for (int from = 0, to = 0; from < rows.size(); from = to) {
            int key = keyOfRow.applyAsInt(from);
            while (to < rows.size() && keyOfRow.applyAsInt(to) == key) {
                to++;
            }
            ranges.add(new Staging.Range<>(key, from, to - from));
        }
        staging.add(0, fields, rows, ranges);
    }

    public List<Integer> keys() {
        return staging.keys();
    }

    /** Empties a bucket into one batch on the heap. */
    public Batch take(int key) {
        List<Piece> pieces = staging.take(key);
        Batch rows = new Concatenation(pieces).batch(fields).loaded();
        staging.release(pieces);
        return rows;
    }

    @Override
    public void close() {
        staging.close();
    }
}
