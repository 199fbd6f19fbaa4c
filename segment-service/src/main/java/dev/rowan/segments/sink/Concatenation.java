package dev.rowan.segments.sink;

import dev.rowan.connectors.read.Column;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.List;

/** Joins pieces end to end, a column at a time, in the types of a common layout. */
final class Concatenation {
    private final List<Piece> pieces;
    private final int size;

    /** Reads back the pieces that were spilled. */
    Concatenation(List<Piece> pieces) {
        this.pieces = pieces.stream().map(Piece::inMemory).toList();
        size = Math.toIntExact(Piece.rowsOf(pieces));
    }

    /** A batch that builds each column when it is first asked for, and then keeps it. */
    Batch batch(List<Field> fields) {
        return Batch.lazy(fields.size(), size, Scratch.HEAP, column -> column(fields.get(column)));
    }

    Vector column(Field field) {
        if (pieces.size() == 1 && pieces.getFirst().batch().size == size) {
            return partOf(pieces.getFirst(), field).values;
        }
        if (field.type().equals(DataType.STRING)) {
            return strings(field);
        }
        VectorBuilder all = VectorBuilder.of(field.type(), size);
        for (Piece piece : pieces) {
            Part part = partOf(piece, field);
            all.addRange(part.values, part.from, piece.size());
        }
        return all.build();
    }

    /** Each piece has a dictionary of its own. Merging them here leaves each distinct string to be sorted once. */
    private StringVector strings(Field field) {
        StringPool pool = new StringPool();
        int[] ids = new int[size];
        Scratch scratch = new Scratch();
        int at = 0;
        for (Piece piece : pieces) {
            Part part = partOf(piece, field);
            scratch.reset();
            int[] translated =
                    translate((StringVector) part.values.slice(part.from, piece.size(), scratch), pool, scratch);
            System.arraycopy(translated, 0, ids, at, piece.size());
            at += piece.size();
        }
        return new StringVector(ids, pool.dictionary(), size);
    }

    /** Looks up each row or each entry of the dictionary, whichever there are fewer of. */
    private static int[] translate(StringVector rows, StringPool pool, Scratch scratch) {
        Dictionary dictionary = rows.dictionary();
        int[] ids = scratch.ints(rows.size());
        if (dictionary.size() > rows.size()) {
            pool.intern(rows, ids, scratch);
            return ids;
        }
        int[] byEntry = scratch.ints(dictionary.size());
        int[] entries = Rows.sequence(0, dictionary.size(), scratch);
        pool.intern(new StringVector(entries, dictionary, dictionary.size()), byEntry, scratch);
        for (int row = 0; row < rows.size(); row++) {
            ids[row] = byEntry[rows.ids()[row]];
        }
        return ids;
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
