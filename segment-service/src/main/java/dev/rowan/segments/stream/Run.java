package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.supervisor.RowCounts;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.time.Interval;
import dev.rowan.segments.sink.RowBatch;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** All that a session reads from one checkpoint to the next. Its session guards it. */
final class Run implements AutoCloseable {
    private static final int MAX_ROWS = 500_000;
    /** Each chunk costs a file however few its rows are, so this limit is only there to bound a commit's size. */
    private static final int MAX_CHUNKS = 20_000;
    private static final int MAX_CHUNK_COLUMNS = 400_000;
    private static final int BUDGET_SHARE = 8;

    /** The owner that the catalog names while this run is the first that is not committed. */
    final StreamOwner owner;
    final Stretch stretch;
    /** Lasts until the run is committed or given up. */
    final Execution execution;

    private final MemoryBudget.Reservation memory;
    private final Map<TopicPartition, StreamPosition> positions = new LinkedHashMap<>();
    private final Set<Interval> chunks = new HashSet<>();
    private RowCounts counts = RowCounts.NONE;
    private long columns;
    private long rows;
    private long bytes;
    private boolean full;
    private boolean advanced;
    private long firstNanos;

    Run(StreamOwner owner, List<StreamPosition> start, Stretch stretch, Execution execution) {
        this.owner = owner;
        this.stretch = stretch;
        this.execution = execution;
        memory = execution.reserve();
        start.forEach(position -> positions.put(Takeover.partitionOf(position), position));
    }

    /** @param next where reading goes on, which markers of transactions can move with no record */
    void add(PollReader.Rows read, Map<TopicPartition, Long> next, boolean show) {
        stretch.add(read.batches(), show);
        next.forEach(this::advance);
        chunks.addAll(read.chunks());
        counts = counts.plus(read.counts());
        for (RowBatch batch : read.batches()) {
            columns = Math.max(columns, batch.fields().size());
            rows += batch.rows().size();
            bytes += batch.rows().bytes();
        }
        // The live segments take at most as much again.
        boolean fits = memory.tryResize(2 * bytes);
        long maxBytes = execution.engine().memory().spillThreshold() / BUDGET_SHARE;
        full |= rows >= MAX_ROWS || bytes >= maxBytes || !fits
                || chunks.size() >= MAX_CHUNKS || chunks.size() * columns >= MAX_CHUNK_COLUMNS;
    }

    private void advance(TopicPartition partition, long offset) {
        StreamPosition position = positions.get(partition);
        if (position != null && offset > position.offset()) {
            positions.put(partition, position.at(offset));
            firstNanos = advanced ? firstNanos : System.nanoTime();
            advanced = true;
        }
    }

    List<StreamPosition> positions() {
        return List.copyOf(positions.values());
    }

    RowCounts counts() {
        return counts;
    }

    boolean isFull() {
        return full;
    }

    boolean hasAdvanced() {
        return advanced;
    }

    boolean isOlderThan(Duration age) {
        return advanced && System.nanoTime() - firstNanos >= age.toNanos();
    }

    @Override
    public void close() {
        execution.close();
    }
}
