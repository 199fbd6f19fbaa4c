package dev.rowan.segments.ingest;

import dev.rowan.connectors.format.Portion;
import dev.rowan.connectors.format.RecordSources;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.Dimension;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.task.PartRunner;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.segments.dedupe.Deduplicator;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentSink;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.segments.sink.SegmentUploads;
import dev.rowan.segments.sink.TimeChunks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a spec's input into durable segments, and into the one change that makes them part of the table. */
final class BatchLoader {
    private static final Interval YEAR_1970 = Granularity.YEAR.bucket(0);

    private final SegmentStore store;
    private final Function<String, Optional<Map<String, String>>> lookups;

    BatchLoader(Engine engine, DeepStorage storage, Function<String, Optional<Map<String, String>>> lookups) {
        this.store = new SegmentStore(storage, engine.memory());
        this.lookups = lookups;
    }

    SegmentStore store() {
        return store;
    }

    /** Writes a load's segments, once its plan is made and its time is leased. */
    @FunctionalInterface
    private interface Writer {
        PartRunner.Written write(LoadPlan plan, Map<String, Map<String, String>> lookups, OptionalLong leased);
    }

    /** Shares the files among the team where that pays, and otherwise reads them all on this thread's node. */
    TableChange load(IndexSpec spec, String payload, List<InputFile> files, Team team, TaskContext context) {
        return load(spec, context, (plan, pinned, _) -> SplitLoad.of(spec, payload, files, team, store, context)
                .map(split -> split.write(pinned))
                .orElseGet(() -> write(spec, plan, readerOf(spec, files, Portion.ALL), true, null, context)));
    }

    PartRunner.Written writePart(
            IndexSpec spec, List<InputFile> files, Portion portion, Map<String, Map<String, String>> pinned,
            TaskContext context) {
        LoadPlan plan = new LoadPlan(spec.schema(), name -> Optional.ofNullable(pinned.get(name)));
        return write(spec, plan, readerOf(spec, files, portion), false, null, context);
    }

    private static Function<ReadSchema, RecordSource> readerOf(IndexSpec spec, List<InputFile> files, Portion portion) {
        return schema -> RecordSources.of(files, portion, spec.format(), schema);
    }

    /** Reads the table as the lease found it, so that a row that is appended meanwhile is neither lost nor doubled. */
    TableChange reindex(
            IndexSpec spec,
            InputSourceSpec.Druid table,
            Function<OptionalLong, ? extends Catalog> snapshots,
            SegmentCache segments,
            TaskContext context) {
        return load(spec, context, (plan, _, leased) -> write(
                spec, plan, schema -> new TableRecords(table, schema, snapshots.apply(leased), segments), true, null,
                context));
    }

    private TableChange load(IndexSpec spec, TaskContext context, Writer writer) {
        Map<String, Map<String, String>> pinned = new ConcurrentHashMap<>();
        LoadPlan plan = plan(spec, pinned);
        OptionalLong leased = spec.mode() == IndexSpec.Mode.APPEND
                ? OptionalLong.empty()
                : OptionalLong.of(context.lease(spec.schema().table(), chunksOf(plan).covered()));
        return changeOf(spec, plan, writer.write(plan, pinned, leased), context);
    }

    /** One version of each lookup serves the whole load. Making the plan pins all that it uses. */
    LoadPlan plan(IndexSpec spec, Map<String, Map<String, String>> pinned) {
        return new LoadPlan(
                spec.schema(),
                name -> Optional.ofNullable(pinned.computeIfAbsent(name, _ -> lookups.apply(name).orElse(null))),
                spec.source() instanceof InputSourceSpec.Druid);
    }

    static TableChange changeOf(IndexSpec spec, LoadPlan plan, PartRunner.Written written, TaskContext context) {
        List<NewSegment> segments = written.segments();
        warn(spec, written, context);
        context.log("Wrote %d rows in %d segment(s)"
                .formatted(segments.stream().mapToLong(added -> added.segment().rows()).sum(), segments.size()));
        return new TableChange(spec.schema().table(), replaced(spec.mode(), plan, segments), segments);
    }

    /** @param whole false for a part, which may be empty or unreadable while the others are not */
    PartRunner.Written write(
            IndexSpec spec, LoadPlan plan, Function<ReadSchema, RecordSource> input, boolean whole,
            @Nullable Deduplicator repeats, TaskContext context) {
        TimeChunks chunks = chunksOf(plan);
        ColumnPlan columns = new ColumnPlan(plan);
        RecordSource source = input.apply(columns.readSchema());
        if (whole && spec.mode() == IndexSpec.Mode.DROP_EXISTING && source.totalBytes() == 0) {
            throw RowanException.invalid("The input has no bytes, as after a failed export, so nothing was dropped");
        }
        RowLedger ledger = newLedger(spec);
        context.reportProgress(() -> ledger.progress(source));
        context.log("Reading %d bytes".formatted(source.totalBytes()));

        Execution execution = context.execution();
        Metrics metrics = new Metrics(plan, execution);
        try (SegmentUploads uploads = store.begin(spec.schema().table(), fields -> schemaOf(plan, fields), context)) {
            List<String> dimensions = spec.schema().dimensions().declared().stream().map(Dimension::name).toList();
            SegmentSink sink = new SegmentSink(execution, chunks, spec.partitioning(), dimensions,
                    plan.schema().granularity().rollup() ? metrics : null, uploads);
            ledger.watchPart(() -> source.read(
                    execution,
                    () -> new RowShaper(columns, chunks, metrics, repeats, ledger, sink.newLane(), execution)));
            if (whole) {
                ledger.checkSomeRowIsReadable();
            }
            sink.finish();
            return new PartRunner.Written(uploads.await(), columns.emptyFields());
        }
    }

    static RowLedger newLedger(IndexSpec spec) {
        return new RowLedger(spec.maxParseExceptions(), "tuningConfig.maxParseExceptions");
    }

    static TimeChunks chunksOf(LoadPlan plan) {
        return new TimeChunks(plan.segmentGranularity(), plan.intervals());
    }

    /** Points out results that are allowed, but seldom meant. */
    private static void warn(IndexSpec spec, PartRunner.Written written, TaskContext context) {
        List<NewSegment> segments = written.segments();
        written.emptyFields().forEach(field -> context.log("Warning: no record has a value for [" + field + "]"));
        if (!segments.isEmpty()
                && spec.schema().timestamp().format().equalsIgnoreCase("auto")
                && segments.stream().allMatch(added -> YEAR_1970.contains(added.segment().maxTime()))) {
            context.log("Warning: every row is in 1970. The format [auto] reads a number as milliseconds");
        }
    }

    private static List<Interval> replaced(IndexSpec.Mode mode, LoadPlan plan, List<NewSegment> segments) {
        Stream<Interval> written = segments.stream().map(added -> added.segment().chunk());
        return switch (mode) {
            case APPEND -> List.of();
            case OVERWRITE -> written.toList();
            case DROP_EXISTING -> Stream.concat(written, plan.intervals().stream()).toList();
        };
    }

    static SegmentSchema schemaOf(LoadPlan plan, List<Field> fields) {
        DataSchema.Timestamp timestamp = plan.schema().timestamp();
        SegmentSchema schema = new SegmentSchema(
                fields,
                plan.combiningAggregators(),
                plan.queryGranularity().toJson(),
                plan.schema().granularity().rollup(),
                new TreeMap<>(Map.of("column", timestamp.column(), "format", timestamp.format())));
        return plan.rollup() == null ? schema : plan.rollup().describe(schema);
    }
}
