package dev.rowan.segments.stream;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.stream.StreamDecoder;
import dev.rowan.connectors.stream.StreamRows;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.contracts.supervisor.RowCounts;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.time.Interval;
import dev.rowan.segments.dedupe.Deduplicator;
import dev.rowan.segments.ingest.StreamShaper;
import dev.rowan.segments.sink.MemorySegments;
import dev.rowan.segments.sink.RowBatch;
import dev.rowan.segments.sink.RowSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns one poll's records into rows, on every core if they are many. For one thread at a time. */
final class PollReader {
    /** The records that one core takes at a time. Their text stays in its cache until it has been parsed. */
    private static final int SLICE_BYTES = 1 << 20;

    private final StreamShaper shaper;
    private final Supplier<StreamDecoder> newDecoder;
    private final Queue<StreamDecoder> idle = new ConcurrentLinkedQueue<>();
    private final Map<String, String> topicIds;
    private final Rejections rejections;
    private final IdempotencyKeys keys;
    private final Retries retries;

    /** The rows in the order of the records. */
    record Rows(List<RowBatch> batches, Set<Interval> chunks, RowCounts counts) {}

    private record Slice(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, long bytes) {}

    PollReader(
            StreamShaper shaper,
            Supplier<StreamDecoder> newDecoder,
            Map<String, String> topicIds,
            Rejections rejections,
            IdempotencyKeys keys,
            Retries retries) {
        this.shaper = shaper;
        this.newDecoder = newDecoder;
        this.topicIds = topicIds;
        this.rejections = rejections;
        this.keys = keys;
        this.retries = retries;
    }

    Rows read(
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, @Nullable Deduplicator repeats, Execution execution) {
        List<Slice> slices = slices(retries.get(() -> RepeatedPushes.without(records, topicIds, keys)));
        Rows[] results = new Rows[slices.size()];
        // Of two events with one id the first is to stay, so slices that are de-duplicated take turns.
        execution.part(repeats == null ? slices.size() : 1).parallel(slices.size(), () -> slice -> {
            try (Execution oneCore = execution.part(1)) {
                results[slice] = read(slices.get(slice), repeats, oneCore);
            }
            return true;
        });
        return new Rows(
                Stream.of(results).flatMap(rows -> rows.batches().stream()).toList(),
                Stream.of(results).flatMap(rows -> rows.chunks().stream()).collect(Collectors.toSet()),
                Stream.of(results).map(Rows::counts).reduce(RowCounts.NONE, RowCounts::plus));
    }

    private Rows read(Slice slice, @Nullable Deduplicator repeats, Execution execution) {
        StreamDecoder decoder = Objects.requireNonNullElseGet(idle.poll(), newDecoder);
        List<RowBatch> batches = new ArrayList<>();
        List<RowCounts> counts = new ArrayList<>(List.of(new RowCounts(0, 0, 0, 0, slice.bytes())));
        AtomicBoolean begun = new AtomicBoolean();
        // A schema registry that is down is waited for. That shows before any row has been taken.
        retries.get(() -> {
            decoder.decode(slice.records(), rows -> {
                begun.set(true);
                RowSink sink = (_, batch) -> batches.add(batch);
                counts.add(shaper.shape(rows.records(), repeats, sink, rejecting(rows), execution));
            });
            return true;
        }, () -> !begun.get());
        idle.add(decoder);
        Set<Interval> chunks = new HashSet<>();
        batches.forEach(batch -> chunks.addAll(MemorySegments.chunksOf(batch, shaper.chunks())));
        return new Rows(batches, chunks, counts.stream().reduce(RowCounts.NONE, RowCounts::plus));
    }

    private ObjIntConsumer<String> rejecting(StreamRows rows) {
        return (reason, row) ->
                rejections.add(rows.rejected(row, requireNonNull(topicIds.get(rows.source(row).topic())), reason));
    }

    private static List<Slice> slices(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records) {
        List<Slice> slices = new ArrayList<>();
        long bytes = 0;
        for (int from = 0, to = 1; to <= records.size(); to++) {
            bytes += Math.max(records.get(to - 1).serializedValueSize(), 0);
            if (bytes >= SLICE_BYTES || to == records.size()) {
                slices.add(new Slice(records.subList(from, to), bytes));
                from = to;
                bytes = 0;
            }
        }
        return slices;
    }
}
