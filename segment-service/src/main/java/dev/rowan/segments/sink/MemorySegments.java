package dev.rowan.segments.sink;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.LongVector;
import java.io.ByteArrayOutputStream;
import java.nio.channels.Channels;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the segments that are never stored. Unlike a stored one, such a segment may span any number of chunks. */
public final class MemorySegments {
    private MemorySegments() {}

    /** @param chunks from the start of its first row's chunk to the end of its last row's */
    public record Written(Segment segment, Interval chunks, long minTime, long maxTime, long bytes) {}

    /** The rows of all the batches, in the widest types that they have. */
    public static RowBatch join(List<RowBatch> batches) {
        return batches.size() == 1 ? batches.getFirst() : join(batches, List.of());
    }

    private static RowBatch join(List<RowBatch> batches, List<String> dimensions) {
        RowLayout layout = new RowLayout(dimensions);
        batches.forEach(batch -> layout.add(0, batch));
        RowLayout.Snapshot all = layout.snapshot();
        Batch rows = new Concatenation(batches.stream().map(MemorySegments::whole).toList()).batch(all.fields());
        return new RowBatch(all.fields(), all.keyCount(), rows.loaded());
    }

    /** Takes the same rows and settings as a {@link SegmentSink}, and gives them the same columns. */
    public static Written write(
            RowBatch batch, TimeChunks chunks, List<String> dimensions, @Nullable Rollup rollup, Execution execution) {
        RowBatch given = join(List.of(batch), dimensions);
        RowBatch rows = rollup == null ? given : rolledUp(given, rollup, execution);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        SegmentFile file = SegmentFile.write(
                () -> new SegmentWriter(Channels.newChannel(bytes)),
                new RowLayout.Snapshot(rows.fields(), rows.keyCount()),
                List.of(whole(rows)),
                false,
                List.of(),
                execution::checkpoint);
        return new Written(
                Segment.copyOf("live", bytes.toByteArray()),
                new Interval(chunks.chunkOf(file.minTime()).start(), chunks.chunkOf(file.maxTime()).end()),
                file.minTime(),
                file.maxTime(),
                file.bytes());
    }

    /** The chunks that these rows would be stored in. */
    public static Set<Interval> chunksOf(RowBatch batch, TimeChunks chunks) {
        long[] times = ((LongVector) batch.rows().column(0)).values();
        Set<Interval> touched = new HashSet<>();
        Interval chunk = new Interval(0, 0);
        for (int row = 0; row < batch.rows().size(); row++) {
            if (!chunk.contains(times[row])) {
                chunk = chunks.chunkOf(times[row]);
                touched.add(chunk);
            }
        }
        return touched;
    }

    private static RowBatch rolledUp(RowBatch states, Rollup rollup, Execution execution) {
        Rollup.Result merged = rollup.merge(states.fields(), states.keyCount(), RowSource.of(List.of(states.rows())));
        BatchBuilder rows = new BatchBuilder(merged.fields().stream().map(Field::type).toList());
        execution.stream(merged.rows(), batch -> {
            rows.add(batch);
            return true;
        });
        return new RowBatch(merged.fields(), states.keyCount(), rows.build());
    }

    private static Piece whole(RowBatch batch) {
        return new Piece(0, new StagedBatch(batch.fields(), batch.rows(), 1), 0, batch.rows().size());
    }
}
