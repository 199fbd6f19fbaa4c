package dev.rowan.engine.operator.join;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.BlockStore;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.vector.Batch;
import java.io.Reader;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Joins two sides that are on disk, with a morsel for each pair of partitions. Where the right rows of one still do not
 * fit, as when most share a key, they are loaded a part at a time and the left rows are read once for each part.
 */
final class GraceJoin implements RowSource {
    private final JoinSpec spec;
    private final Partitions left;
    private final Partitions right;
    private final Execution execution;

    GraceJoin(JoinSpec spec, Partitions left, Partitions right, Execution execution) {
        this.spec = spec;
        this.left = left;
        this.right = right;
        this.execution = execution;
    }

    @Override
    public int morselCount() {
        return right.count();
    }

    @Override
    public boolean smallMorsels() {
        return false;
    }

    @Override
    public Reader open(BatchConsumer consumer) {
        MemoryBudget.Reservation memory = execution.reserve();
        return partition -> {
            boolean wanted = join(partition, memory, consumer);
            memory.release();
            return wanted;
        };
    }

    private boolean join(int partition, MemoryBudget.Reservation memory, BatchConsumer consumer) {
        long partBytes = RightSide.maxTableBytes(execution) / execution.engine().parallelism();
        long rowsThatFit = partBytes / JoinTable.bytes((long) spec.rightTypes().size() * Long.BYTES, 1);
        RowBuffer rows = new RowBuffer(spec.rightTypes(), (int) Math.min(right.rowCount(partition), rowsThatFit));
        Iterator<Supplier<Batch>> rightBlocks = right.blocks(partition).iterator();
        List<Supplier<Batch>> leftBlocks = left.blocks(partition);
        byte[][] matched = new byte[leftBlocks.size()][];
        do {
            rows.clear();
            for (long bytes = 0; rightBlocks.hasNext() && bytes <= partBytes; ) {
                execution.checkpoint();
                rows.add(rightBlocks.next().get());
                bytes = JoinTable.bytes(rows.bytes(), rows.size());
                memory.require(bytes, "Joining");
            }
            JoinTable table = new JoinTable(spec, rows.build(), execution);
            if (!probe(leftBlocks, new Probe(spec, table, execution, consumer), matched, !rightBlocks.hasNext())
                    || !table.emitUnmatched(execution, consumer)) {
                return false;
            }
        } while (rightBlocks.hasNext());
        return true;
    }

    private boolean probe(List<Supplier<Batch>> leftBlocks, Probe probe, byte[][] matched, boolean lastTable) {
        PrimitiveIterator.OfInt indexes = IntStream.range(0, matched.length).iterator();
        return BlockStore.emit(leftBlocks, execution, block -> {
            int index = indexes.nextInt();
            byte[] marks = matched[index] == null ? new byte[block.size()] : matched[index];
            if (!lastTable) {
                matched[index] = marks;
            }
            return probe.join(block, marks, lastTable);
        });
    }
}
