package dev.rowan.segments.sink;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.type.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Writes the segments of all of a process's tasks, no more of them at a time than its memory has room for. */
public final class SegmentStore {
    /** The rows of one segment may take this share of the budget, and those being written twice as much. */
    private static final int SEGMENT_SHARE = 4;
    private static final long MAX_SEGMENT_BYTES = 1L << 30;
    private static final int PERMITS_PER_SEGMENT = 1024;

    final DeepStorage storage;
    final long maxSegmentBytes;

    private final Semaphore room;

    public SegmentStore(DeepStorage storage, MemoryBudget memory) {
        this.storage = storage;
        long share = Math.max(memory.spillThreshold() / SEGMENT_SHARE, 1);
        maxSegmentBytes = Math.min(share, MAX_SEGMENT_BYTES);
        room = new Semaphore(Math.clamp(share / maxSegmentBytes, 1, 1024) * 2 * PERMITS_PER_SEGMENT, true);
    }

    /** @param schemas describes a segment that has these fields */
    public SegmentUploads begin(String table, Function<List<Field>, SegmentSchema> schemas, TaskContext context) {
        return new SegmentUploads(this, table, schemas, context);
    }

    /** Deletes a segment file that was never committed. */
    public void delete(String key) {
        try {
            storage.delete(key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until rows of that size may be in memory, and works on them. */
    void withRoomFor(long bytes, Runnable work) {
        int permits = Math.clamp(bytes * PERMITS_PER_SEGMENT / maxSegmentBytes, 1, PERMITS_PER_SEGMENT);
        room.acquireUninterruptibly(permits);
        try {
            work.run();
        } finally {
            room.release(permits);
        }
    }
}
