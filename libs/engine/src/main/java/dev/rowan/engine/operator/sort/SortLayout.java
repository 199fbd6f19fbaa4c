package dev.rowan.engine.operator.sort;

import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.operator.rows.CellOrder;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows that a sort holds, and the sizes that it works in.
 *
 * @param runBytes the most that one worker sorts at a time
 */
record SortLayout(List<DataType> types, List<SortKey> keys, long runBytes) {
    /** Runs of this size are sorted and rearranged within the processor's caches. */
    static final int MAX_RUN_ROWS = 1 << 18;

    static final int BLOCKS_PER_RUN = 256;

    /** A merge holds a block of each run beyond the rows that it is at, so more runs than this take another pass. */
    static final int MAX_MERGED_RUNS = BLOCKS_PER_RUN / 2;

    /** What {@link RowOrder} needs for each row. */
    static final int ORDER_BYTES_PER_ROW = Integer.BYTES + 2 * Long.BYTES;

    private static final int RUNS_PER_WORKER_SHARE = 4;

    static SortLayout of(List<DataType> types, List<SortKey> keys, Engine engine) {
        long workerShare = engine.memory().spillThreshold() / engine.parallelism();
        return new SortLayout(types, keys, workerShare / RUNS_PER_WORKER_SHARE);
    }

    int blockRows(long bytes, int rows) {
        return Math.clamp(runBytes / BLOCKS_PER_RUN / (bytes / rows + 1), 1, Batch.MAX_ROWS);
    }

    /** The keys of some rows as a batch of their own, which holds on to nothing else. */
    Batch keysOf(Batch rows, int[] positions) {
        List<Vector> columns = new ArrayList<>(keys.size());
        for (SortKey key : keys) {
            columns.add(Rows.detach(rows.column(key.column()).gather(positions, positions.length, Scratch.HEAP)));
        }
        return Batch.of(columns, positions.length, Scratch.HEAP);
    }

    List<DataType> keyTypes() {
        return keys.stream().map(key -> types.get(key.column())).toList();
    }

    /** The order of batches made by {@link #keysOf}. */
    List<SortKey> keysAlone() {
        List<SortKey> alone = new ArrayList<>(keys.size());
        for (SortKey key : keys) {
            alone.add(new SortKey(alone.size(), key.descending(), key.nullsFirst()));
        }
        return alone;
    }

    /** Compares a row with one of a batch made by {@link #keysOf}, by the first {@code keyCount} keys. */
    int compare(Batch rows, int row, Batch keyRows, int keyRow, int keyCount) {
        for (int index = 0; index < keyCount; index++) {
            SortKey key = keys.get(index);
            int order = CellOrder.compare(rows.column(key.column()), row, keyRows.column(index), keyRow, key);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
