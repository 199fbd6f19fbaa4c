package dev.rowan.engine.operator.sort;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.BlockStore;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Keeps the runs of one sort: in memory while there is room, and then in a spill file. For any thread. */
final class RunStore {
    private final SortLayout layout;
    private final Execution execution;
    private final BlockStore store;

    RunStore(SortLayout layout, Execution execution) {
        this.layout = layout;
        this.execution = execution;
        this.store = new BlockStore(layout.types(), execution);
    }

    /** Sorts at least one row, and stores the first {@code limit} of them. */
    Run sort(RowBuffer buffer, long limit) {
        long bytes = buffer.bytes();
        Batch rows = buffer.build();
        int[] order = RowOrder.of(rows, layout.keys(), execution::checkpoint);
        int count = (int) Math.min(limit, order.length);
        int blockRows = layout.blockRows(bytes, rows.size());
        boolean fits = store.tryKeep(rows.bytes());
        int[] heads = new int[Math.ceilDiv(count, blockRows)];
        List<Supplier<Batch>> blocks = new ArrayList<>(heads.length);
        Scratch scratch = fits ? Scratch.HEAP : new Scratch();
        for (int from = 0; from < count; from += blockRows) {
            execution.checkpoint();
            int[] positions = Arrays.copyOfRange(order, from, Math.min(count, from + blockRows));
            Batch block = rows.gather(positions, positions.length, scratch).loaded();
            heads[blocks.size()] = order[from];
            if (fits) {
                blocks.add(() -> block);
            } else {
                blocks.add(store.spill(block));
                scratch.reset();
            }
        }
        return new Run(blocks, layout.keysOf(rows, heads));
    }

    /** Stores rows that are in order already. */
    Run spill(RowSource sorted) {
        List<Supplier<Batch>> blocks = new ArrayList<>();
        RowBuffer heads = new RowBuffer(layout.keyTypes());
        execution.stream(sorted, batch -> {
            int blockRows = layout.blockRows(batch.bytes(), batch.size());
            for (int from = 0; from < batch.size(); from += blockRows) {
                heads.add(layout.keysOf(batch, new int[] {from}));
                blocks.add(store.spill(batch.slice(from, Math.min(blockRows, batch.size() - from), Scratch.HEAP)));
            }
            return true;
        });
        return new Run(blocks, heads.build());
    }

    void release() {
        store.release();
    }
}
