package dev.rowan.engine.operator.join;

import dev.rowan.engine.codec.SpillFile;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.group.RowHashes;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Hashes;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongLists;
import java.util.Arrays;
import java.util.List;

/** One side of a join on disk, split by the hash of its keys. */
final class Partitions {
    private static final int PARTITION_BITS = 6;

    /** The buffers of all workers take at most this share of the memory at which operators spill. */
    private static final int BUFFER_SHARE = 4;

    private final List<DataType> types;
    private final List<Expr> keys;
    private final Execution execution;
    private final SpillFile file;
    private final LongList[] positions;

    Partitions(List<DataType> types, List<Expr> keys, Execution execution) {
        this.types = types;
        this.keys = keys;
        this.execution = execution;
        this.file = new SpillFile(execution, types);
        this.positions = new LongList[keys.isEmpty() ? 1 : 1 << PARTITION_BITS];
        Arrays.setAll(positions, _ -> LongLists.synchronize(new LongArrayList()));
    }

    int count() {
        return positions.length;
    }

    int blockCount(int partition) {
        return positions[partition].size();
    }

    /** A heap batch of at most the usual size. */
    Batch block(int partition, int index) {
        return file.read(positions[partition].getLong(index));
    }

    /** Takes one worker's rows. */
    final class Writer implements BatchConsumer {
        private final Projection projection = new Projection(keys);
        private final RowBuffer[] buffers = new RowBuffer[count()];
        private final MemoryBudget.Reservation memory = execution.reserve();
        private final long bufferBytes;

        Writer() {
            Engine engine = execution.engine();
            long bytes = engine.memory().spillThreshold() / BUFFER_SHARE / engine.parallelism();
            memory.require(bytes, "Joining");
            bufferBytes = bytes / count();
            Arrays.setAll(buffers, _ -> new RowBuffer(types));
        }

        @Override
        public boolean accept(Batch batch) {
            execution.checkpoint();
            if (keys.isEmpty()) {
                add(0, batch);
                return true;
            }
            long[] hashes = RowHashes.of(projection.apply(batch));
            int[] ends = new int[count() + 1];
            for (int row = 0; row < batch.size(); row++) {
                ends[partitionOf(hashes[row]) + 1]++;
            }
            for (int partition = 1; partition < count(); partition++) {
                ends[partition] += ends[partition - 1];
            }
            int[] rows = batch.scratch().ints(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                rows[ends[partitionOf(hashes[row])]++] = row;
            }
            Batch grouped = batch.gather(rows, batch.size(), batch.scratch());
            for (int partition = 0, start = 0; partition < count(); start = ends[partition++]) {
                if (ends[partition] > start) {
                    add(partition, grouped.slice(start, ends[partition] - start, batch.scratch()));
                }
            }
            return true;
        }

        private static int partitionOf(long hash) {
            // Mixed again, so that the rows of one partition still spread over the whole of its hash table.
            return (int) (Hashes.mix(hash + 1) >>> (Long.SIZE - PARTITION_BITS));
        }

        private void add(int partition, Batch rows) {
            if (buffers[partition].size() + rows.size() > Batch.MAX_ROWS) {
                flush(partition);
            }
            buffers[partition].add(rows);
            if (buffers[partition].bytes() > bufferBytes) {
                flush(partition);
            }
        }

        private void flush(int partition) {
            if (buffers[partition].size() > 0) {
                positions[partition].add(file.write(buffers[partition].build()));
                buffers[partition] = new RowBuffer(types);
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
