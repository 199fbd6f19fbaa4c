package dev.rowan.segments.sink;

import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.operator.sort.RowOrder;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.vector.LongVector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Where a write ends: it sorts rows into time chunks, and has each chunk written once it has all its rows or enough
 * for a full segment. While the input seems to be in time order, a chunk that every reader has left behind is taken to
 * be complete. If that proves wrong, the chunk gets a second segment and the rest wait for the end of the input.
 */
public final class SegmentSink {
    public static final int MAX_CHUNKS = 100_000;

    /** A chunk smaller than this share of a full segment is cheap to keep, and so is not worth a guess. */
    private static final int EARLY_SHARE = 64;

    private final Execution execution;
    private final TimeChunks chunks;
    private final Partitioning partitioning;
    private final RowLayout layout;
    private final Staging<Interval> staging;
    private final ChunkWriter writer;
    private final long segmentBytes;
    private final int segmentRows;
    private final List<Lane> lanes = new ArrayList<>();
    private final Set<Interval> seen = new HashSet<>();
    private final Set<Interval> presumedComplete = new HashSet<>();
    /** When each chunk that may be written early last got rows, oldest first. Time is counted in batches. */
    private final SequencedMap<Interval, Long> lastAdded = new LinkedHashMap<>();
    private final LongAdder rowsAdded = new LongAdder();
    private long clock;
    private boolean inTimeOrder = true;

    /**
     * @param dimensions the ones that every segment has, whether or not any batch brings them
     * @param rollup null where the rows are stored as they come
     */
    public SegmentSink(
            Execution execution,
            TimeChunks chunks,
            Partitioning partitioning,
            List<String> dimensions,
            @Nullable Rollup rollup,
            SegmentUploads uploads) {
        this.execution = execution;
        this.chunks = chunks;
        this.partitioning = partitioning;
        layout = new RowLayout(dimensions);
        staging = new Staging<>(execution, layout::snapshot);
        writer = new ChunkWriter(execution, partitioning, rollup, uploads);
        segmentBytes = uploads.maxSegmentBytes();
        // How many rows will be left after rollup is not known until it has been done.
        segmentRows = rollup == null ? partitioning.rowsPerSegment() : Integer.MAX_VALUE;
    }

    /** One reader's way in. Its thread also writes the segments that become due. */
    public final class Lane implements RowSink {
        private long lastAddedAt = clock;

        @Override
        public void add(long order, RowBatch batch) {
            List<Interval> touched = stage(order, batch);
            for (Due due : due(this, touched)) {
                write(due.chunk(), due.pieces(), false);
            }
        }
    }

    private record Due(Interval chunk, List<Piece> pieces) {}

    public synchronized Lane newLane() {
        lanes.add(new Lane());
        return lanes.getLast();
    }

    /** Writes all that is left. Every lane must be done. */
    public void finish() {
        try (staging) {
            List<Interval> left = new ArrayList<>(staging.keys());
            left.sort(Comparator.comparingLong(staging::bytes).reversed());
            boolean isSmall = rowsAdded.sum() <= ChunkWriter.FEW_ROWS;
            execution.parallel(left.size(), () -> job -> {
                write(left.get(job), staging.take(left.get(job)), isSmall);
                return true;
            });
        }
    }

    private void write(Interval chunk, List<Piece> pieces, boolean isSmall) {
        writer.write(chunk, layout.snapshot(), pieces, isSmall, () -> staging.release(pieces));
    }

    private List<Interval> stage(long order, RowBatch batch) {
        RowBatch rows = batch;
        List<Staging.Range<Interval>> ranges = ascendingRanges(rows);
        if (ranges == null) {
            rows = rows.gather(RowOrder.of(rows.rows(), List.of(SortKey.of(0, false)), execution::checkpoint));
            ranges = Objects.requireNonNull(ascendingRanges(rows));
        }
        rowsAdded.add(rows.rows().size());
        layout.add(order, rows);
        staging.add(order, rows.fields(), rows.rows(), ranges);
        return ranges.stream().map(Staging.Range::key).toList();
    }

    /** The rows of each chunk, or null unless the chunks come one after another. */
    private @Nullable List<Staging.Range<Interval>> ascendingRanges(RowBatch batch) {
        long[] times = ((LongVector) batch.rows().column(0)).values();
        int size = batch.rows().size();
        List<Staging.Range<Interval>> ranges = new ArrayList<>();
        for (int from = 0, to = 0; from < size; from = to) {
            Interval chunk = chunks.chunkOf(times[from]);
            while (to < size && chunk.contains(times[to])) {
                to++;
            }
            if (to < size && times[to] < chunk.start()) {
                return null;
            }
            ranges.add(new Staging.Range<>(chunk, from, to - from));
        }
        return ranges;
    }

    private synchronized List<Due> due(Lane lane, List<Interval> touched) {
        lane.lastAddedAt = ++clock;
        seen.addAll(touched);
        if (seen.size() > MAX_CHUNKS) {
            throw RowanException.invalid("The rows fall into more than %d time chunks. Choose a coarser "
                    + "segmentGranularity, or check timestampSpec.format", MAX_CHUNKS);
        }
        List<Due> due = new ArrayList<>();
        if (partitioning.perfectRollup()) {
            return due;
        }
        for (Interval chunk : touched) {
            inTimeOrder &= !presumedComplete.contains(chunk);
            lastAdded.putLast(chunk, clock);
            if (staging.rows(chunk) >= segmentRows || staging.bytes(chunk) >= segmentBytes) {
                takeFullSegments(chunk, due);
            }
        }
        long leftBehind = lanes.stream().mapToLong(other -> other.lastAddedAt).min().orElse(0) - lanes.size();
        while (inTimeOrder && due.isEmpty() && !lastAdded.isEmpty() && lastAdded.firstEntry().getValue() < leftBehind) {
            Interval chunk = lastAdded.pollFirstEntry().getKey();
            if (staging.bytes(chunk) > segmentBytes / EARLY_SHARE) {
                presumedComplete.add(chunk);
                due.add(new Due(chunk, staging.take(chunk)));
            }
        }
        return due;
    }

    private void takeFullSegments(Interval chunk, List<Due> due) {
        for (List<Piece> run : Piece.cut(staging.take(chunk), segmentRows, segmentBytes)) {
            if (Piece.rowsOf(run) == segmentRows || Piece.bytesOf(run) >= segmentBytes) {
                due.add(new Due(chunk, run));
            } else {
                staging.putBack(chunk, run);
            }
        }
    }
}
