package dev.rowan.engine.operator.join;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.group.RowHashes;
import dev.rowan.engine.operator.rows.BlockStore;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Hashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One side of a join on disk, split by the hash of its keys. */
final class Partitions {
    private static final int PARTITION_BITS = 6;

    /** The buffers of all workers take at most this share of the memory at which operators spill. */
    private static final int BUFFER_SHARE = 8;

    private final List<DataType> types;
    private final List<Expr> keys;
    private final Execution execution;
    private final BlockStore store;
    private final Map<Integer, List<Supplier<Batch>>> blocks = new HashMap<>();
    private final long[] rowCounts;

    Partitions(List<DataType> types, List<Expr> keys, Execution execution) {
        this.types = types;
        this.keys = keys;
        this.execution = execution;
        this.store = new BlockStore(types, execution);
        this.rowCounts = new long[keys.isEmpty() ? 1 : 1 << PARTITION_BITS];
    }

    int count() {
        return rowCounts.length;
    }

    void addAll(RowSource rows) {
        execution.drain(rows, Writer::new).forEach(Writer::finish);
    }

    /** Each gives a heap batch of at most the usual size. */
    synchronized List<Supplier<Batch>> blocks(int partition) {
        return blocks.getOrDefault(partition, List.of());
    }

    synchronized long rowCount(int partition) {
        return rowCounts[partition];
    }

    private synchronized void add(int partition, Supplier<Batch> block, int rows) {
        blocks.computeIfAbsent(partition, _ -> new ArrayList<>()).add(block);
        rowCounts[partition] += rows;
    }

    /** Takes one worker's rows. */
    final class Writer implements BatchConsumer {
        private final Projection projection = new Projection(keys);
        private final RowBuffer[] buffers = new RowBuffer[count()];
        private final MemoryBudget.Reservation memory = execution.reserve();
        private final long maxBytes;

        Writer() {
            Engine engine = execution.engine();
            maxBytes = engine.memory().spillThreshold() / BUFFER_SHARE / engine.parallelism();
            Arrays.setAll(buffers, _ -> new RowBuffer(types));
        }

        @Override
        public boolean accept(Batch batch) {
            execution.checkpoint();
            if (keys.isEmpty()) {
                append(0, batch, 0, batch.size());
            } else {
                distribute(batch);
            }
            long bytes = 0;
            for (RowBuffer buffer : buffers) {
                bytes += buffer.bytes();
            }
            memory.require(bytes, "Joining");
            if (bytes > maxBytes) {
                finish();
                Arrays.setAll(buffers, _ -> new RowBuffer(types));
            }
            return true;
        }

        private void distribute(Batch batch) {
            long[] hashes = RowHashes.of(projection.apply(batch));
            int[] partitionOfRow = batch.scratch().ints(batch.size());
            int[] ends = new int[count() + 1];
            for (int row = 0; row < batch.size(); row++) {
                // Mixed again, because an aggregation before or after the join partitions by the same hash.
                partitionOfRow[row] = (int) (Hashes.mix(hashes[row]) >>> (Long.SIZE - PARTITION_BITS));
                ends[partitionOfRow[row] + 1]++;
            }
            for (int partition = 1; partition < count(); partition++) {
                ends[partition] += ends[partition - 1];
            }
            int[] rows = batch.scratch().ints(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                rows[ends[partitionOfRow[row]]++] = row;
            }
            Batch grouped = batch.gather(rows, batch.size(), batch.scratch());
            for (int partition = 0, start = 0; partition < count(); start = ends[partition++]) {
                if (ends[partition] > start) {
                    append(partition, grouped, start, ends[partition] - start);
                }
            }
        }

        private void append(int partition, Batch rows, int from, int count) {
            if (buffers[partition].size() + count > Batch.MAX_ROWS) {
                flush(partition);
            }
            buffers[partition].addRange(rows, from, count);
        }

        private void flush(int partition) {
            RowBuffer buffer = buffers[partition];
            if (buffer.size() > 0) {
                add(partition, store.spill(buffer.build()), buffer.size());
                buffer.clear();
            }
        }

        void finish() {
            for (int partition = 0; partition < count(); partition++) {
                flush(partition);
            }
            memory.release();
        }
    }
}
