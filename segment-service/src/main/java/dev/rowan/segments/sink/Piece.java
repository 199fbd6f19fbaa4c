package dev.rowan.segments.sink;

import java.util.ArrayList;
import java.util.List;

/**
 * A range of a staged batch's rows, all bound for the same place.
 *
 * @param order where the rows came in the input
 */
record Piece(long order, StagedBatch batch, int from, int size) {
    long bytes() {
        return batch.bytes * size / batch.size;
    }

    Piece inMemory() {
        return new Piece(order, batch.inMemory(), from, size);
    }

    static long rowsOf(List<Piece> pieces) {
        return pieces.stream().mapToLong(Piece::size).sum();
    }

    static long bytesOf(List<Piece> pieces) {
        return pieces.stream().mapToLong(Piece::bytes).sum();
    }

    /** Cuts the pieces, in order, into runs that end at exactly that many rows, or once they have that many bytes. */
    static List<List<Piece>> cut(List<Piece> pieces, int maxRows, long maxBytes) {
        List<List<Piece>> runs = new ArrayList<>();
        int rows = maxRows;
        long bytes = 0;
        for (Piece piece : pieces) {
            for (int done = 0; done < piece.size; ) {
                if (rows == maxRows || bytes >= maxBytes) {
                    runs.add(new ArrayList<>());
                    rows = 0;
                    bytes = 0;
                }
                Piece part = new Piece(
                        piece.order, piece.batch, piece.from + done, Math.min(piece.size - done, maxRows - rows));
                runs.getLast().add(part);
                done += part.size;
                rows += part.size;
                bytes += part.bytes();
            }
        }
        return runs;
    }
}
