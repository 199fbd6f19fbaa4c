package dev.rowan.engine.aggregate;

import dev.rowan.engine.codec.SpillFile;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.group.StretchKeys;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Groups that are too many for one table, split so that each part is aggregated within the processor's cache.
 * Chunks wait in memory while there is room; then they are folded into the partitions' tables, and those spill.
 */
final class PartitionedGroups {
    private final AggregationLayout layout;
    private final @Nullable TextRanges ranges;
    private final Execution execution;
    private final List<Partition> partitions = new ArrayList<>();
    private final MemoryBudget.Reservation waitingMemory;
    private final long maxWaitingBytes;
    private List<Partitioner.Chunk> waiting = new ArrayList<>();
    private long waitingBytes;
    private @Nullable SpillFile spillFile;
    /** Partitions are alike, so each one's size predicts the next one's. */
    private volatile int expectedGroups = 8;

    PartitionedGroups(AggregationLayout layout, @Nullable TextRanges ranges, Execution execution) {
        this.ranges = ranges;
        this.layout = layout;
        this.execution = execution;
        this.waitingMemory = execution.reserve();
        this.maxWaitingBytes = execution.engine().memory().spillThreshold() * 2 / 3;
        for (int index = 0; index < Partitioner.PARTITIONS; index++) {
            partitions.add(new Partition(index));
        }
    }

    Partitioner newPartitioner(boolean states) {
        long maxChunkBytes = maxWaitingBytes / (4L * execution.engine().parallelism());
        List<DataType> types = states ? layout.stateTypes() : layout.rawTypes();
        return new Partitioner(types, layout.keyCount(), ranges, states, maxChunkBytes, this::add);
    }

    private void add(Partitioner.Chunk chunk) {
        long bytes = chunk.rows().bytes();
        // Other workers wait here while the chunks are folded, or they would fill the memory that this frees.
        synchronized (this) {
            waiting.add(chunk);
            waitingBytes += bytes;
            if (waitingBytes <= maxWaitingBytes && waitingMemory.tryResize(waitingBytes)) {
                return;
            }
            execution.parallel(partitions.size(), () -> {
                Scratch scratch = new Scratch();
                return index -> partitions.get(index).foldWaiting(scratch);
            });
            waiting = new ArrayList<>();
            waitingBytes = 0;
            waitingMemory.release();
        }
    }

    /** One morsel a partition, each aggregated as it is read. No chunk may be added after this. */
    RowSource results(boolean finished) {
        AtomicInteger unread = new AtomicInteger(partitions.size());
        return RowSource.of(partitions.size(), spillFile == null, consumer -> {
            Scratch scratch = new Scratch();
            return morsel -> {
                boolean wantsMore = partitions.get(morsel).emit(finished, scratch, consumer);
                if (unread.decrementAndGet() == 0) {
                    waiting = List.of();
                    waitingMemory.release();
                }
                return wantsMore;
            };
        });
    }

    private SpillFile spillFile() {
        synchronized (partitions) {
            if (spillFile == null) {
                spillFile = new SpillFile(execution, layout.stateTypes());
            }
            return spillFile;
        }
    }

    private final class Partition {
        private final int index;
        private final MemoryBudget.Reservation memory = execution.reserve();
        private final LongList spilled = new LongArrayList();
        private @Nullable Groups groups;

        Partition(int index) {
            this.index = index;
        }

        boolean foldWaiting(Scratch scratch) {
            Groups table = withWaiting(scratch);
            // What is kept must leave room for the next chunks.
            if (table.bytes() > maxWaitingBytes / (2L * Partitioner.PARTITIONS) || !memory.tryResize(table.bytes())) {
                table.emit(false, scratch, states -> spilled.add(spillFile().write(states)));
                groups = null;
                memory.release();
            }
            return true;
        }

        private Groups withWaiting(Scratch scratch) {
            Groups table = groups == null ? new Groups(layout, expectedGroups) : groups;
            groups = table;
            for (Partitioner.Chunk chunk : waiting) {
                RowSource.emit(chunk.rows(), chunk.starts()[index], chunk.starts()[index + 1], scratch, batch -> {
                    if (chunk.states()) {
                        table.merge(batch);
                    } else {
                        table.add(batch.columnRange(0, layout.keyCount()), batch);
                    }
                    return true;
                });
            }
            expectedGroups = table.size() + table.size() / 16 + 8;
            return table;
        }

        private StretchKeys waitingKeys() {
            List<StretchKeys.Rows> keys = new ArrayList<>();
            for (Partitioner.Chunk chunk : waiting) {
                if (chunk.starts()[index] < chunk.starts()[index + 1]) {
                    StringVector strings = (StringVector) chunk.rows().column(0);
                    keys.add(new StretchKeys.Rows(strings, chunk.starts()[index], chunk.starts()[index + 1]));
                }
            }
            return new StretchKeys(keys);
        }

        boolean emit(boolean finished, Scratch scratch, BatchConsumer consumer) {
            if (ranges != null && groups == null && spilled.isEmpty()) {
                groups = new Groups(layout, waitingKeys());
            }
            Groups table = withWaiting(scratch);
            for (int i = 0; i < spilled.size(); i++) {
                execution.checkpoint();
                Batch states = spillFile().read(spilled.getLong(i));
                scratch.reset();
                table.merge(Batch.of(states.columns(), states.size(), scratch));
                memory.require(table.bytes(), "Aggregating one part of the groups");
            }
            boolean wantsMore = table.emit(finished, scratch, consumer);
            groups = null;
            memory.release();
            return wantsMore;
        }
    }
}
