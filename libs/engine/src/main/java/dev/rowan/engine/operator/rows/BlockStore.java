package dev.rowan.engine.operator.rows;

import dev.rowan.engine.codec.SpillFile;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Room for the batches that one operator reads again: in memory while there is any, then on disk. For any thread. */
public final class BlockStore {
    private final List<DataType> types;
    private final Execution execution;
    private final MemoryBudget.Reservation memory;
    private long keptBytes;
    private @Nullable SpillFile file;

    public BlockStore(List<DataType> types, Execution execution) {
        this.types = types;
        this.execution = execution;
        this.memory = execution.reserve();
    }

    /** Whether this much more may stay in memory. Half of the budget is left for the rows that are being worked on. */
    public synchronized boolean tryKeep(long bytes) {
        long total = keptBytes + bytes;
        if (total > execution.engine().memory().spillThreshold() / 2 || !memory.tryResize(total)) {
            return false;
        }
        keptBytes = total;
        return true;
    }

    /** Writes the batch to disk, and returns what reads it back. */
    public Supplier<Batch> spill(Batch block) {
        SpillFile target = file();
        long position = target.write(block);
        return () -> target.read(position);
    }

    private synchronized SpillFile file() {
        if (file == null) {
            file = new SpillFile(execution, types);
        }
        return file;
    }

    /** Gives back the memory and the disk space, once no block will be read again. */
    public synchronized void release() {
        memory.release();
        if (file != null) {
            file.close();
        }
    }

    /** Sends stored blocks of at most the usual size, and returns whether the consumer wants more. */
    public static boolean emit(List<Supplier<Batch>> blocks, Execution execution, BatchConsumer consumer) {
        Scratch scratch = new Scratch();
        for (Supplier<Batch> stored : blocks) {
            execution.checkpoint();
            Batch block = stored.get();
            scratch.reset();
            if (!consumer.accept(Batch.of(block.columns(), block.size(), scratch))) {
                return false;
            }
        }
        return true;
    }
}
