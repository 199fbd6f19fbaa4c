package dev.rowan.engine.operator.join;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.io.Reader;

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
        long partBytes = HashJoin.maxTableBytes(execution) / execution.engine().parallelism();
        byte[][] matched = new byte[left.blockCount(partition)][];
        int next = 0;
        do {
            RowBuffer rows = new RowBuffer(spec.rightTypes());
            while (next < right.blockCount(partition) && (rows.size() == 0 || JoinTable.bytes(rows) < partBytes)) {
                execution.checkpoint();
                rows.add(right.block(partition, next++));
            }
            memory.require(JoinTable.bytes(rows), "Joining");
            JoinTable table = new JoinTable(spec, rows.build(), execution);
            Probe probe = new Probe(spec, table, execution, consumer);
            if (!probe(partition, probe, matched, next == right.blockCount(partition))
                    || !table.emitUnmatched(execution, consumer)) {
                return false;
            }
        } while (next < right.blockCount(partition));
        return true;
    }

    private boolean probe(int partition, Probe probe, byte[][] matched, boolean lastTable) {
        Scratch scratch = new Scratch();
        for (int index = 0; index < matched.length; index++) {
            execution.checkpoint();
            scratch.reset();
            Batch block = left.block(partition, index);
            byte[] marks = matched[index] == null ? new byte[block.size()] : matched[index];
            if (!lastTable) {
                matched[index] = marks;
            }
            if (!probe.join(Batch.of(block.columns(), block.size(), scratch), marks, lastTable)) {
                return false;
            }
        }
        return true;
    }
}
