package dev.rowan.segments.rewrite;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.read.Column;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.segments.sink.SegmentSink;
import dev.rowan.segments.sink.TimeChunks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Takes the rows whose time an update sets to the time chunks that they now belong in. */
final class MovedRows {
    private static final int ROWS_PER_BATCH = 1 << 16;

    private final String table;
    private final Outputs outputs;
    private final Execution execution;
    private final Map<Destination, SegmentSink> sinks = new ConcurrentHashMap<>();
    private final AtomicLong order = new AtomicLong();

    private record Destination(SegmentSchema schema, Granularity chunks) {}

    MovedRows(String table, Outputs outputs, Execution execution) {
        this.table = table;
        this.outputs = outputs;
        this.execution = execution;
    }

    /** @param schema that of the segment, with the columns that the update sets */
    void add(Segment segment, SegmentSchema schema, Matches.Patch patch) {
        Granularity granularity = granularityOf(patch.segment().chunk());
        TimeChunks chunks = new TimeChunks(granularity, List.of(Interval.ETERNITY));
        SegmentSink.Lane lane = sinks.computeIfAbsent(
                        new Destination(schema.withFields(List.of()), granularity),
                        _ -> new SegmentSink(
                                execution, chunks, Partitioning.DEFAULT, List.of(), null, outputs.like(schema)))
                .newLane();
        StoredLayout layout = StoredLayout.of(schema);
        LongVector times = checked(requireNonNull(patch.values().get(Field.TIME.name())).values());
        LongVector stored = chunks.truncate(times, Granularity.fromJson(schema.queryGranularity()));
        for (int from = 0; from < patch.rows().length; from += ROWS_PER_BATCH) {
            int count = Math.min(ROWS_PER_BATCH, patch.rows().length - from);
            Batch old = read(segment, layout.fields(), Arrays.copyOfRange(patch.rows(), from, from + count));
            LongVector newTimes = stored.slice(from, count, Scratch.HEAP);
            List<Vector> columns = new ArrayList<>(List.of(newTimes));
            for (Field field : layout.fields().subList(1, old.width())) {
                Column given = patch.values().get(field.name());
                Vector kept = old.column(columns.size());
                columns.add(given != null
                        ? given.values().slice(from, count, Scratch.HEAP)
                        : field.hidden() ? shifted((LongVector) kept, (LongVector) old.column(0), newTimes) : kept);
            }
            lane.add(order.getAndIncrement(), layout.of(Batch.of(columns, count, Scratch.HEAP)));
        }
    }

    void finish() {
        sinks.values().forEach(SegmentSink::finish);
    }

    /** A segment knows only its own chunk, from which those of other times are told. */
    private static Granularity granularityOf(Interval chunk) {
        return Stream.of(Granularity.ALL, Granularity.YEAR, Granularity.QUARTER, Granularity.MONTH)
                .filter(calendar -> calendar.bucket(chunk.start()).equals(chunk))
                .findFirst()
                .orElseGet(() -> {
                    long length = chunk.end() - chunk.start();
                    return length > Granularity.YEAR.averageMillis()
                            ? Granularity.YEAR
                            : Granularity.duration(length, Math.floorMod(chunk.start(), length));
                });
    }

    private static LongVector checked(Vector values) {
        LongVector times = (LongVector) values;
        for (int row = 0; row < times.size(); row++) {
            if (times.isNull(row) || !Instants.isValid(times.values()[row])) {
                throw RowanException.invalid(
                        "The column [__time] cannot be set to [%s], which is not a timestamp", times.get(row));
            }
        }
        return times;
    }

    /** Decodes only the wanted rows, whose positions ascend. */
    private Batch read(Segment segment, List<Field> fields, int[] rows) {
        BatchBuilder found = new BatchBuilder(fields.stream().map(Field::type).toList(), rows.length);
        Interval span = new Interval(segment.times().get(rows[0]), segment.times().get(rows[rows.length - 1]) + 1);
        Plan.Scan scan = StoredRows.scan(table, Stream.concat(fields.stream(), Stream.of(Field.ROW_ID)).toList());
        StoredRows.read(scan, new SegmentSlice(segment, List.of(span)), execution, batch -> {
            long first = ((LongVector) batch.column(fields.size())).values()[0];
            int[] positions = batch.scratch().ints(batch.size());
            int count = 0;
            for (int next = found.size(); next < rows.length && rows[next] < first + batch.size(); next++) {
                positions[count++] = (int) (rows[next] - first);
            }
            if (count > 0) {
                found.add(batch.select(positions, count).columnRange(0, fields.size()));
            }
            return found.size() < rows.length;
        });
        return found.build();
    }

    /** The times of a row's first and last events move with it. */
    private static LongVector shifted(LongVector eventTimes, LongVector from, LongVector to) {
        long[] times = new long[eventTimes.size()];
        Arrays.setAll(times, row -> eventTimes.values()[row] + to.values()[row] - from.values()[row]);
        return new LongVector(times, eventTimes.nulls(), times.length);
    }
}
