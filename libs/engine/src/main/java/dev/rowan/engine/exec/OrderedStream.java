package dev.rowan.engine.exec;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reads a source in waves: all cores fill buffers, one a morsel, and the calling thread then sends them in order. A
 * slow consumer so holds up no shared thread, and a limit wastes at most as much work as it needed.
 */
final class OrderedStream {
    /** A wave holds at most this share of the memory at which operators spill. */
    private static final int WAVE_SHARE = 16;

    private OrderedStream() {}

    static void run(Execution execution, RowSource source, BatchConsumer consumer) {
        RowSource.Reader direct = source.open(batch -> {
            execution.checkpoint();
            return consumer.accept(batch);
        });
        int directCount = source.smallMorsels() ? Math.min(1, source.morselCount()) : source.morselCount();
        for (int morsel = 0; morsel < directCount; morsel++) {
            if (!direct.read(morsel)) {
                return;
            }
        }
        if (directCount < source.morselCount()) {
            MemoryBudget.Reservation memory = execution.reserve();
            sendWaves(execution, source, directCount, consumer, memory);
            memory.release();
        }
    }

    private static void sendWaves(
            Execution execution, RowSource source, int first, BatchConsumer consumer, MemoryBudget.Reservation memory) {
        Scratch scratch = new Scratch();
        for (int next = first; next < source.morselCount(); ) {
            int count = Math.min(source.morselCount() - next, Math.max(next, execution.engine().parallelism()));
            for (List<Batch> morsel : readWave(execution, source, next, count, memory)) {
                next++;
                for (Batch batch : morsel) {
                    execution.checkpoint();
                    scratch.reset();
                    if (!consumer.accept(Batch.of(batch.columns(), batch.size(), scratch))) {
                        return;
                    }
                }
            }
        }
    }

    /** The batches of at least the first of these morsels, and of as many after it as fit. */
    private static Collection<List<Batch>> readWave(
            Execution execution, RowSource source, int first, int count, MemoryBudget.Reservation memory) {
        long maxBytes = execution.engine().memory().spillThreshold() / WAVE_SHARE;
        AtomicLong bytes = new AtomicLong();
        Map<Integer, List<Batch>> morsels = new ConcurrentSkipListMap<>();
        execution.parallel(count, () -> {
            List<Batch> buffer = new ArrayList<>();
            RowSource.Reader reader = source.open(batch -> {
                buffer.add(batch.copy());
                bytes.addAndGet(buffer.getLast().bytes());
                return true;
            });
            return job -> {
                reader.read(first + job);
                morsels.put(job, List.copyOf(buffer));
                buffer.clear();
                return bytes.get() < maxBytes;
            };
        });
        memory.require(bytes.get(), "Buffering the result");
        return morsels.values();
    }
}
