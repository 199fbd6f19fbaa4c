package dev.rowan.engine.operator.join;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.vector.Batch;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads the right side of a join on all cores: into memory if it fits, and otherwise into partitions on disk. */
final class RightSide {
    private final JoinSpec spec;
    private final Execution execution;
    private final MemoryBudget.Reservation memory;
    private final Partitions partitions;
    private final Queue<Partitions.Writer> writers = new ConcurrentLinkedQueue<>();
    private final NavigableMap<Integer, List<Batch>> keptByMorsel = new ConcurrentSkipListMap<>();
    private long keptBytes;
    private int keptRows;
    private volatile boolean overflowed;

    RightSide(JoinSpec spec, RowSource source, Execution execution) {
        this.spec = spec;
        this.execution = execution;
        this.memory = execution.reserve();
        this.partitions = new Partitions(spec.rightTypes(), spec.rightKeys(), execution);
        execution.parallel(source.morselCount(), () -> new Worker(source));
    }

    /** Half of the budget is left for the operators that read the join. */
    static long maxTableBytes(Execution execution) {
        return execution.engine().memory().spillThreshold() / 2;
    }

    /** All rows in their order, or null if they do not fit. */
    @Nullable Batch inMemory() {
        if (overflowed) {
            return null;
        }
        RowBuffer rows = new RowBuffer(spec.rightTypes(), keptRows);
        for (List<Batch> morsel : keptByMorsel.values()) {
            for (Batch batch : morsel) {
                execution.checkpoint();
                rows.add(batch);
                // Text that was on disk is copied here, so the rows can still turn out too large.
                if (!tryHold(JoinTable.bytes(rows.bytes(), keptRows))) {
                    return null;
                }
            }
        }
        keptByMorsel.clear();
        return rows.build();
    }

    Partitions onDisk() {
        memory.release();
        writers.forEach(Partitions.Writer::finish);
        partitions.addAll(RowSource.of(keptByMorsel.values().stream().flatMap(List::stream).toList()));
        keptByMorsel.clear();
        return partitions;
    }

    private synchronized boolean tryKeep(Batch copy) {
        long bytes = keptBytes + copy.bytes();
        if (keptRows > Integer.MAX_VALUE / 4 || !tryHold(JoinTable.bytes(bytes, keptRows + copy.size()))) {
            overflowed = true;
            return false;
        }
        keptBytes = bytes;
        keptRows += copy.size();
        return true;
    }

    private boolean tryHold(long bytes) {
        return bytes <= maxTableBytes(execution) && memory.tryResize(bytes);
    }

    private final class Worker implements IntPredicate, BatchConsumer {
        private final RowSource.Reader reader;
        private final List<Batch> kept = new ArrayList<>();
        private Partitions.@Nullable Writer writer;

        Worker(RowSource source) {
            reader = source.open(this);
        }

        @Override
        public boolean test(int morsel) {
            reader.read(morsel);
            keptByMorsel.put(morsel, List.copyOf(kept));
            kept.clear();
            return true;
        }

        @Override
        public boolean accept(Batch batch) {
            execution.checkpoint();
            if (!overflowed) {
                Batch copy = batch.copy();
                if (tryKeep(copy)) {
                    kept.add(copy);
                    return true;
                }
            }
            if (writer == null) {
                writer = partitions.new Writer();
                writers.add(writer);
            }
            return writer.accept(batch);
        }
    }
}
