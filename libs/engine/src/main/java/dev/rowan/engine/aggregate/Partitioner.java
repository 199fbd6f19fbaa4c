package dev.rowan.engine.aggregate;

import dev.rowan.engine.group.GroupTable;
import dev.rowan.engine.group.MergedKeys;
import dev.rowan.engine.group.RowHashes;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects rows into chunks in order of partition, by their keys' hash or {@link TextRanges}. For one thread. */
final class Partitioner {
    static final int PARTITIONS = 256;

    /** Eight bytes a row fill just under one of the garbage collector's regions, which it then never copies. */
    private static final int MAX_CHUNK_ROWS = 131_000;
    /** Sealing a chunk of this many rows is cheaper than copying the text of a second dictionary into it. */
    private static final int WORTHWHILE_ROWS = 16_384;


    private final List<DataType> types;
    private final int keyCount;
    private final TextRanges.@Nullable Finder ranges;
    private final boolean states;
    private final int chunkRows;
    private final Consumer<Chunk> chunks;
    private final @Nullable Dictionary[] dictionaries;
    private final byte[] partitionOfRow;
    private final int[] order;
    private final BatchBuilder rows;
    private final MergedKeys mergedKeys;

    /** Partition {@code p} has the rows from {@code starts[p]} up to {@code starts[p + 1]}. */
    record Chunk(Batch rows, int[] starts, boolean states) {}

    Partitioner(
            List<DataType> types,
            int keyCount,
            @Nullable TextRanges ranges,
            boolean states,
            long maxChunkBytes,
            Consumer<Chunk> chunks) {
        this.ranges = ranges == null ? null : ranges.new Finder();
        this.types = types;
        this.keyCount = keyCount;
        this.states = states;
        this.chunks = chunks;
        this.chunkRows = Math.clamp(maxChunkBytes / (16L * types.size() + 1), Batch.MAX_ROWS, MAX_CHUNK_ROWS);
        this.dictionaries = new Dictionary[types.size()];
        this.partitionOfRow = new byte[chunkRows];
        this.order = new int[chunkRows];
        this.mergedKeys = new MergedKeys(keyCount).insist();
        this.rows = new BatchBuilder(types, chunkRows);
    }

    boolean add(Batch batch) {
        // Rows of one numbering share a chunk without copies of their text, and partitions need not read it.
        Batch merged = ranges == null ? mergedKeys.translate(batch) : batch;
        boolean newDictionary = noteDictionaries(merged);
        if (rows.size() + batch.size() > chunkRows || (newDictionary && rows.size() >= WORTHWHILE_ROWS)) {
            seal();
        }
        if (ranges != null) {
            ranges.find((StringVector) batch.column(0), partitionOfRow, rows.size());
        } else {
            long[] hashes = RowHashes.of(batch.columnRange(0, keyCount));
            for (int row = 0, before = rows.size(), size = batch.size(); row < size; row++) {
                partitionOfRow[before + row] = (byte) (hashes[row] >>> (Long.SIZE - Byte.SIZE));
            }
        }
        rows.add(merged);
        return true;
    }

    private boolean noteDictionaries(Batch batch) {
        boolean changed = false;
        for (int column = 0; column < types.size(); column++) {
            if (batch.column(column) instanceof StringVector strings && strings.dictionary().sorted()) {
                changed |= !strings.dictionary().equals(dictionaries[column]);
                dictionaries[column] = strings.dictionary();
            }
        }
        return changed;
    }

    /** Hands over the rows collected so far. */
    void seal() {
        int size = rows.size();
        if (size == 0) {
            return;
        }
        int[] starts = new int[PARTITIONS + 1];
        for (int row = 0; row < size; row++) {
            starts[(partitionOfRow[row] & 0xFF) + 1]++;
        }
        for (int partition = 0; partition < PARTITIONS; partition++) {
            starts[partition + 1] += starts[partition];
        }
        int[] next = starts.clone();
        for (int row = 0; row < size; row++) {
            order[next[partitionOfRow[row] & 0xFF]++] = row;
        }
        List<Vector> ordered = rows.build().gather(order, size, Scratch.HEAP).columns();
        for (int column = 0; column < ordered.size(); column++) {
            if (ordered.get(column) instanceof StringVector strings && needsCopy(column, strings.dictionary())) {
                ordered.set(column, withTextInOrder(strings));
            }
        }
        rows.clear();
        chunks.accept(new Chunk(Batch.of(ordered, size, Scratch.HEAP), starts, states));
    }

    /** Every partition would otherwise read all over a large dictionary, and expand its pages again and again. */
    private boolean needsCopy(int column, Dictionary source) {
        return (ranges != null && column == 0)
                ? !source.sorted()
                : source.size() > Dictionary.CACHED_ENTRIES && !GroupTable.remembers(source);
    }

    private static StringVector withTextInOrder(StringVector strings) {
        Dictionary source = strings.dictionary();
        int[] ids = new int[strings.size()];
        // Finding all the text first lets the cache misses overlap.
        DictionaryPage[] pages = new DictionaryPage[Batch.MAX_ROWS];
        int[] starts = new int[Batch.MAX_ROWS];
        HeapDictionary copy = new HeapDictionary();
        for (int first = 0; first < ids.length; first += pages.length) {
            int count = Math.min(pages.length, ids.length - first);
            for (int i = 0; i < count; i++) {
                pages[i] = source.page(strings.ids()[first + i]);
                starts[i] = pages[i].start(strings.ids()[first + i]);
            }
            for (int i = 0; i < count; i++) {
                int id = strings.ids()[first + i];
                ids[first + i] =
                        id == Dictionary.NULL_ID ? id : copy.add(pages[i].bytes(), starts[i], pages[i].end(id));
            }
        }
        return new StringVector(ids, copy, ids.length);
    }
}
