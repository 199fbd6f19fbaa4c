package dev.rowan.segments.sink;

import dev.rowan.engine.codec.SpillFile;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Rows that wait to be written, in a bucket for each key. When the memory budget runs out, every bucket's rows are
 * joined and spilled, so that however they were scattered over the input, a bucket is later read in a few long runs.
 */
final class Staging<K> implements AutoCloseable {
    /** The share of the budget that one spilled run may take while it is being joined. */
    private static final int RUN_SHARE = 64;
    /** Pieces this long are quick to read back as they are, which saves merging their dictionaries twice. */
    private static final int LONG_PIECE_BYTES = 128 << 10;
    private static final Bucket EMPTY = new Bucket();

    private final Execution execution;
    private final Supplier<RowLayout.Snapshot> layout;
    private final MemoryBudget.Reservation memory;
    private final Map<K, Bucket> buckets = new LinkedHashMap<>();
    private final Map<List<DataType>, SpillFile> files = new HashMap<>();
    private long heldBytes;

    /** Some of a batch's rows, and the bucket that they go to. */
    record Range<K>(K key, int from, int size) {}

    private static final class Bucket {
        final List<Piece> pieces = new ArrayList<>();
        long rows;
        long bytes;

        void add(Piece piece) {
            pieces.add(piece);
            rows += piece.size();
            bytes += piece.bytes();
        }
    }

    Staging(Execution execution, Supplier<RowLayout.Snapshot> layout) {
        this.execution = execution;
        this.layout = layout;
        memory = execution.reserve();
    }

    /** The ranges must cover the batch. */
    void add(long order, List<Field> fields, Batch rows, List<Range<K>> ranges) {
        StagedBatch batch = new StagedBatch(fields, rows, ranges.size());
        synchronized (this) {
            for (Range<K> range : ranges) {
                bucket(range.key()).add(new Piece(order, batch, range.from(), range.size()));
            }
            heldBytes += batch.bytes;
            if (!memory.tryResize(heldBytes)) {
                spill();
            }
        }
    }

    synchronized List<K> keys() {
        return List.copyOf(buckets.keySet());
    }

    synchronized long rows(K key) {
        return buckets.getOrDefault(key, EMPTY).rows;
    }

    synchronized long bytes(K key) {
        return buckets.getOrDefault(key, EMPTY).bytes;
    }

    /** Empties a bucket, and gives its rows in the order of the input. They take memory until they are released. */
    synchronized List<Piece> take(K key) {
        List<Piece> pieces = Objects.requireNonNullElseGet(buckets.remove(key), Bucket::new).pieces;
        pieces.sort(Comparator.comparingLong(Piece::order));
        return pieces;
    }

    synchronized void putBack(K key, List<Piece> pieces) {
        pieces.forEach(bucket(key)::add);
    }

    /** Lets go of pieces that have been written, and empties the list so that it keeps none of them alive. */
    synchronized void release(List<Piece> pieces) {
        for (Piece piece : pieces) {
            StagedBatch batch = piece.batch();
            batch.liveRows -= piece.size();
            heldBytes -= batch.liveRows == 0 && !batch.spilled ? batch.bytes : 0;
        }
        pieces.clear();
        memory.tryResize(heldBytes);
    }

    private Bucket bucket(K key) {
        return buckets.computeIfAbsent(key, _ -> new Bucket());
    }

    /** It keeps the lock, which holds back the workers that would add more. */
    private void spill() {
        RowLayout.Snapshot columns = layout.get();
        SpillFile file = files.computeIfAbsent(columns.types(), types -> new SpillFile(execution, types));
        long runBytes = execution.engine().memory().spillThreshold() / RUN_SHARE;
        List<K> keys = new ArrayList<>();
        List<List<Piece>> runs = new ArrayList<>();
        for (K key : keys()) {
            List<Piece> pieces = take(key);
            putBack(key, pieces.stream().filter(piece -> piece.batch().spilled).toList());
            pieces.removeIf(piece -> piece.batch().spilled);
            for (List<Piece> run : Piece.cut(pieces, Integer.MAX_VALUE, Math.max(runBytes, 1))) {
                boolean apart = Piece.bytesOf(run) / run.size() >= LONG_PIECE_BYTES;
                for (List<Piece> joined : apart ? run.stream().map(List::of).toList() : List.of(run)) {
                    keys.add(key);
                    runs.add(new ArrayList<>(joined));
                }
            }
        }
        Piece[] spilled = new Piece[runs.size()];
        execution.parallel(runs.size(), () -> run -> {
            Batch rows = runs.get(run).size() == 1
                    ? Concatenation.rowsOf(runs.get(run).getFirst(), columns.fields())
                    : new Concatenation(runs.get(run)).batch(columns.fields()).loaded();
            long position = file.write(rows);
            StagedBatch batch =
                    new StagedBatch(columns.fields(), () -> file.read(position), rows.size(), rows.bytes(), true);
            spilled[run] = new Piece(runs.get(run).getFirst().order(), batch, 0, batch.size);
            return true;
        });
        for (int run = 0; run < spilled.length; run++) {
            bucket(keys.get(run)).add(spilled[run]);
            release(runs.get(run));
        }
    }

    @Override
    public synchronized void close() {
        buckets.clear();
        files.values().forEach(SpillFile::close);
        memory.release();
    }
}
