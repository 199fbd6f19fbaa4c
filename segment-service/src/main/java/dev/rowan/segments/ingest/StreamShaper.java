package dev.rowan.segments.ingest;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.Records;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.spec.Dimension;
import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.supervisor.RowCounts;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.segments.dedupe.Deduplicator;
import dev.rowan.segments.sink.MemorySegments;
import dev.rowan.segments.sink.Rollup;
import dev.rowan.segments.sink.RowBatch;
import dev.rowan.segments.sink.RowSink;
import dev.rowan.segments.sink.SegmentSink;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.segments.sink.SegmentUploads;
import dev.rowan.segments.sink.TimeChunks;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes a stream's records through the steps of a batch load, a poll at a time. Any thread may call it. */
public final class StreamShaper {
    private final SupervisorSpec spec;
    private final LoadPlan plan;
    private final ColumnPlan columns;
    private final TimeChunks chunks;
    private final List<String> dimensions;
    private final Set<String> discovered = new HashSet<>();
    private final Map<List<Field>, SegmentSchema> schemas =
            Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).<List<Field>, SegmentSchema>build().asMap();
    private volatile @Nullable Metrics lastUsed;

    /** @param existing the table's columns, which count towards its limit */
    public StreamShaper(
            SupervisorSpec spec, List<Field> existing, Function<String, Optional<Map<String, String>>> lookups) {
        this.spec = spec;
        plan = new LoadPlan(spec.schema(), lookups);
        columns = new ColumnPlan(plan);
        chunks = BatchLoader.chunksOf(plan);
        dimensions = spec.schema().dimensions().declared().stream().map(Dimension::name).toList();
        existing.forEach(field -> discovered.add(field.name()));
    }

    /** A field whose name would fail a load is read too, to learn which records have it. */
    public ReadSchema readSchema() {
        ReadSchema wanted = columns.readSchema();
        return new ReadSchema(wanted.timestamp(), wanted.columns(), field -> {
            try {
                return wanted.discovery().apply(field);
            } catch (RowanException _) {
                return ColumnRequest.of(field, null);
            }
        });
    }

    public Granularity segmentGranularity() {
        return plan.segmentGranularity();
    }

    public TimeChunks chunks() {
        return chunks;
    }

    /** @param rejected hears the reason and the row of each record that cannot be stored */
    public RowCounts shape(
            Records records,
            @Nullable Deduplicator repeats,
            RowSink sink,
            ObjIntConsumer<String> rejected,
            Execution execution) {
        RowLedger ledger = new RowLedger(rejected);
        Metrics metrics = new Metrics(plan, execution);
        TimeChunks accepted = spec.window().isOpen()
                ? chunks
                : new TimeChunks(
                        plan.segmentGranularity(), plan.intervals(), spec.window().at(System.currentTimeMillis()));
        RowSink noting = (order, batch) -> {
            lastUsed = metrics;
            sink.add(order, batch);
        };
        new RowShaper(columns, accepted, metrics, repeats, ledger, noting, execution).shape(storable(records), records);
        TaskProgress counted = ledger.progress(0, 0);
        return new RowCounts(counted.processed(), counted.thrownAway(), counted.duplicates(), counted.unparseable(), 0);
    }

    /** Leaves out the columns that the table cannot take, and marks the records that have a value in one. */
    private InputRows storable(Records records) {
        Map<ColumnRequest, Column> kept = new LinkedHashMap<>(records.columns());
        records.columns().forEach((request, column) -> refusalOf(request.field()).ifPresent(reason -> {
            kept.remove(request);
            IntStream.range(0, records.size())
                    .filter(row -> !column.values().isNull(row))
                    .forEach(row -> records.problems().badRecord(row, reason));
        }));
        return new InputRows(InputRows.of(records).origins(), records.times(), kept);
    }

    private synchronized Optional<String> refusalOf(String field) {
        if (discovered.contains(field) || !columns.isDiscovered(field)) {
            return Optional.empty();
        }
        if (new Field(field, DataType.STRING).hidden()) {
            return Optional.of("the field name [" + Problems.shown(field) + "] is reserved");
        }
        if (discovered.size() >= DimensionsSpec.MAX_COLUMNS) {
            return Optional.of("the field [%s] would give the table more than %d columns"
                    .formatted(Problems.shown(field), DimensionsSpec.MAX_COLUMNS));
        }
        discovered.add(field);
        return Optional.empty();
    }

    public MemorySegments.Written seal(RowBatch rows, Execution execution) {
        return MemorySegments.write(rows, chunks, dimensions, rollup(execution), execution);
    }

    /** Writes the rows as durable segments. */
    public List<NewSegment> write(List<RowBatch> rows, SegmentStore store, TaskContext context) {
        Execution execution = context.execution();
        // No chunk is written before it has all its rows, as these are in memory anyway.
        Partitioning whole = new Partitioning(
                Partitioning.Kind.DYNAMIC, spec.partitioning().rowsPerSegment(), 0, List.of(), true);
        try (SegmentUploads uploads = store.begin(spec.table(), this::schemaOf, context)) {
            SegmentSink sink = new SegmentSink(execution, chunks, whole, dimensions, rollup(execution), uploads);
            RowSink lane = sink.newLane();
            for (int order = 0; order < rows.size(); order++) {
                lane.add(order, rows.get(order));
            }
            sink.finish();
            return uploads.await();
        }
    }

    public SegmentSchema schemaOf(List<Field> fields) {
        return schemas.computeIfAbsent(fields, _ -> BatchLoader.schemaOf(plan, fields));
    }

    private @Nullable Rollup rollup(Execution execution) {
        Metrics metrics = lastUsed;
        return metrics != null && spec.schema().granularity().rollup() ? metrics.on(execution) : null;
    }
}
