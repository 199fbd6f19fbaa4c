package dev.rowan.segments.sink;

import dev.rowan.connectors.read.Column;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.List;

/** Joins pieces end to end, a column at a time, in the types of a common layout. */
final class Concatenation {
    /** Sorting takes room for each entry of a dictionary, so one that is mostly unused is not kept. */
    private static final int MAX_ENTRIES_PER_ROW = 4;

    private final List<Piece> pieces;
    private final int size;

    /** Reads back the pieces that were spilled. */
    Concatenation(List<Piece> pieces) {
        this.pieces = pieces.stream().map(Piece::inMemory).toList();
        size = Math.toIntExact(Piece.rowsOf(pieces));
    }

    /** One piece's rows, whose strings stay in the dictionary that they have. */
    static Batch rowsOf(Piece piece, List<Field> fields) {
        List<Vector> columns = fields.stream()
                .map(field -> partOf(piece, field))
                .map(part -> part.values.slice(part.from, piece.size(), Scratch.HEAP))
                .toList();
        return Batch.of(columns, piece.size(), Scratch.HEAP);
    }

    /** A batch that builds each column when it is first asked for, and then keeps it. */
    Batch batch(List<Field> fields) {
        return Batch.lazy(fields.size(), size, Scratch.HEAP, column -> column(fields.get(column)));
    }

    Vector column(Field field) {
        if (pieces.size() == 1 && pieces.getFirst().batch().size == size) {
            return partOf(pieces.getFirst(), field).values;
        }
        if (field.type().equals(DataType.STRING) && size > 0) {
            return strings(field);
        }
        VectorBuilder all = VectorBuilder.of(field.type(), size);
        for (Piece piece : pieces) {
            Part part = partOf(piece, field);
            all.addRange(part.values, part.from, piece.size());
        }
        return all.build();
    }

    private StringVector strings(Field field) {
        List<Part> parts = pieces.stream().map(piece -> partOf(piece, field)).toList();
        Dictionary first = ((StringVector) parts.getFirst().values).dictionary();
        boolean shared = first.size() / MAX_ENTRIES_PER_ROW <= size
                && parts.stream().allMatch(part -> ((StringVector) part.values).dictionary().equals(first));
        DictionaryMerger merger = new DictionaryMerger();
        int[] ids = new int[size];
        for (int i = 0, at = 0; i < parts.size(); at += pieces.get(i++).size()) {
            StringVector strings = (StringVector) parts.get(i).values;
            System.arraycopy(strings.ids(), parts.get(i).from, ids, at, pieces.get(i).size());
            if (!shared) {
                merger.translate(strings.dictionary(), ids, at, at + pieces.get(i).size());
            }
        }
        return new StringVector(ids, shared ? first : merger.dictionary(), size);
    }

    private record Part(Vector values, int from) {}

    private static Part partOf(Piece piece, Field field) {
        Column column = piece.batch().column(field.name());
        if (column == null) {
            return new Part(Column.ofNulls(field.type(), piece.size()).values(), 0);
        }
        if (column.type().equals(field.type())) {
            return new Part(column.values(), piece.from());
        }
        Vector range = column.values().slice(piece.from(), piece.size(), Scratch.HEAP);
        return new Part(new Column(column.type(), range).widen(field.type()).values(), 0);
    }
}
