package dev.rowan.segments.rewrite;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.IdChange;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.CompactSpec;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.fanout.SegmentTimes;
import dev.rowan.planner.ingest.CompactionTarget;
import dev.rowan.planner.rollup.StateLayout;
import dev.rowan.segments.dedupe.IdFiles;
import dev.rowan.segments.ingest.DetachedTask;
import dev.rowan.segments.ingest.PinnedCatalog;
import dev.rowan.segments.ingest.RowCollector;
import dev.rowan.segments.ingest.StoredRollup;
import dev.rowan.segments.rollup.StateMerger;
import dev.rowan.segments.scan.ExternalTables;
import dev.rowan.segments.scan.FragmentRunner;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentSink;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.segments.sink.SegmentUploads;
import dev.rowan.segments.sink.TimeChunks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Runs a {@code compact} task. It exchanges whole segments for others, so it hides no row that it did not read. */
public final class Compactor {
    private final CompactSpec spec;
    private final CompactionTarget target;
    private final SegmentStore store;
    private final SegmentCache segments;
    private final Reshaper reshaper;
    private final TaskContext context;
    private final AtomicReference<TaskProgress> progress = new AtomicReference<>(TaskProgress.NONE);
    private final Queue<NewSegment> reshapedForGood = new ConcurrentLinkedQueue<>();

    /** Loads the one table of a catalog, and gives the segments. */
    @FunctionalInterface
    public interface Reshaper {
        List<NewSegment> load(DataSchema schema, Partitioning partitioning, Catalog rows, TaskContext context);
    }

    /** Rows that go into the time chunks within an interval together. */
    private record Unit(Granularity chunks, Interval within, List<NewSegment> inputs, boolean isTargeted) {}

    public Compactor(
            CompactSpec spec, SegmentStore store, SegmentCache segments, Reshaper reshaper, TaskContext context) {
        this.spec = spec;
        this.target = new CompactionTarget(spec.target());
        this.store = store;
        this.segments = segments;
        this.reshaper = reshaper;
        this.context = context;
    }

    public TableChange run(Function<OptionalLong, PinnedCatalog> snapshots) {
        // One that a user asked for waits its turn, where an automatic one would fail and be planned again.
        PinnedCatalog catalog = snapshots.apply(spec.automatic()
                ? OptionalLong.empty()
                : OptionalLong.of(context.lease(spec.table(), List.of(Interval.ETERNITY))));
        TableSnapshot table = catalog.snapshot(spec.table());
        target.check(table);
        List<NewSegment> inputs = chosen(table.table().segments()).stream()
                .map(segment -> new NewSegment(segment, table.schemaOf(segment)))
                .toList();
        List<SegmentRef> idFiles = chosen(table.ids());
        checkFound(inputs.size() + idFiles.size());
        boolean reshapes = inputs.stream().anyMatch(input -> target.reshapes(input.schema()));
        context.reportProgress(progress::get);
        List<NewSegment> added = new ArrayList<>();
        try (Outputs outputs = new Outputs(store, spec.table(), context)) {
            forEach(units(inputs, reshapes), (unit, execution) -> write(unit, catalog, outputs, execution));
            added.addAll(outputs.await());
        }
        added.addAll(reshapedForGood);
        context.log("Compacted %d segment(s) into %d".formatted(inputs.size(), added.size()));
        // A user who undoes means their own last change, not one that a configuration made.
        ChangeKind kind = reshapes && !spec.automatic() ? ChangeKind.UPDATE : ChangeKind.COMPACT;
        List<String> removed = inputs.stream().map(input -> input.segment().id()).toList();
        return TableChange.swap(spec.table(), kind, catalog.revision(), removed, added)
                .withIds(kind == ChangeKind.COMPACT ? mergeIds(idFiles) : IdChange.NONE);
    }

    private List<SegmentRef> chosen(List<SegmentRef> all) {
        Set<String> named = Set.copyOf(spec.segments());
        return all.stream()
                .filter(segment -> named.isEmpty()
                        ? !SegmentTimes.overlap(segment, List.of(spec.interval())).isEmpty()
                        : named.contains(segment.id()))
                .toList();
    }

    private void checkFound(int count) {
        if (count < Set.copyOf(spec.segments()).size()) {
            throw RowanException.invalid(
                    "Some of the segments to compact are not, or no longer, in [%s]", spec.table());
        }
        if (count == 0) {
            throw RowanException.invalid(
                    "The table [%s] has no segments in [%s]", spec.table(), Intervals.format(spec.interval()));
        }
    }

    /** What lies outside the interval is written again as it was, if the target would change it. */
    private List<Unit> units(List<NewSegment> inputs, boolean reshapes) {
        Granularity chunks = target.chunks();
        List<NewSegment> inside = inputs;
        List<Unit> units = new ArrayList<>();
        if (reshapes || chunks != null) {
            List<Interval> interval = List.of(spec.interval());
            inside = cut(inputs, segment -> StoredRows.narrowed(segment, interval));
            units.addAll(byChunk(cut(inputs, segment -> StoredRows.without(segment, interval)), false));
        }
        units.addAll(chunks == null
                ? byChunk(inside, true)
                : List.of(new Unit(chunks, chunks.isAll() ? spec.interval() : Interval.ETERNITY, inside, true)));
        return units;
    }

    private static List<NewSegment> cut(List<NewSegment> inputs, Function<SegmentRef, Optional<SegmentRef>> part) {
        return inputs.stream()
                .flatMap(input ->
                        part.apply(input.segment()).map(rest -> new NewSegment(rest, input.schema())).stream())
                .toList();
    }

    private static List<Unit> byChunk(List<NewSegment> inputs, boolean isTargeted) {
        return grouped(inputs, input -> input.segment().chunk()).stream()
                .map(same -> new Unit(Granularity.ALL, same.getFirst().segment().chunk(), same, isTargeted))
                .toList();
    }

    private static <T> List<List<T>> grouped(List<T> items, Function<T, Object> key) {
        return List.copyOf(items.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private static List<List<NewSegment>> byKind(List<NewSegment> inputs) {
        return grouped(inputs, input -> CompactionTarget.kindOf(input.schema()));
    }

    private <T> void forEach(List<T> jobs, BiConsumer<T, Execution> work) {
        context.execution().parallel(jobs.size(), () -> job -> {
            try (Execution part = context.execution().part(Integer.MAX_VALUE)) {
                work.accept(jobs.get(job), part);
            }
            return true;
        });
    }

    /** Rows of each kind are reshaped by themselves, and those that are then alike are merged. */
    private void write(Unit unit, PinnedCatalog catalog, Outputs outputs, Execution execution) {
        Table table = catalog.snapshot(spec.table()).table();
        List<List<NewSegment>> reshaped = new ArrayList<>();
        List<NewSegment> all = new ArrayList<>();
        for (List<NewSegment> alike : byKind(unit.inputs())) {
            if (unit.isTargeted() && target.reshapes(alike.getFirst().schema())) {
                reshaped.add(reshape(unit, alike, table, execution));
                all.addAll(reshaped.getLast());
            } else {
                all.addAll(alike);
            }
        }
        for (List<NewSegment> alike : byKind(all)) {
            if (reshaped.remove(alike)) {
                reshapedForGood.addAll(alike);
            } else {
                merge(unit, alike, catalog, outputs, execution);
            }
        }
        reshaped.stream().flatMap(List::stream).map(used -> used.segment().storageKey()).forEach(key -> {
            segments.forget(key);
            store.delete(key);
        });
    }

    private List<NewSegment> reshape(Unit unit, List<NewSegment> inputs, Table table, Execution execution) {
        SegmentSchema stored = schemaOf(inputs, table);
        DetachedTask part = new DetachedTask(execution);
        context.onRollback(part::rollBack);
        List<NewSegment> loaded = reshaper.load(
                target.reshaping(spec.table(), stored, unit.chunks(), unit.within()),
                partitioningOf(unit, inputs),
                StoredRows.catalogOf(spec.table(), stored.fields(), refs(inputs)),
                part);
        progress.accumulateAndGet(part.progress(), TaskProgress::plus);
        return loaded.stream()
                .map(added -> new NewSegment(added.segment(), target.reshaped(added.schema(), stored)))
                .toList();
    }

    private void merge(
            Unit unit, List<NewSegment> inputs, PinnedCatalog catalog, Outputs outputs, Execution execution) {
        SegmentSchema schema = schemaOf(inputs, catalog.snapshot(spec.table()).table());
        StateLayout states = catalog.rollup(spec.table()).map(rollup -> rollup.plan().layout()).orElse(null);
        StoredLayout layout =
                states == null ? StoredLayout.of(schema) : new StoredLayout(states.fields(), states.keyCount());
        if (!layout.fields().containsAll(schema.fields())) {
            throw RowanException.invalid("The files of [%s] have other columns than its rollupSql gives", spec.table());
        }
        SegmentSink sink = new SegmentSink(
                execution,
                new TimeChunks(unit.chunks(), List.of(unit.within())),
                partitioningOf(unit, inputs),
                List.of(),
                states == null
                        ? StoredRollup.of(schema, layout.fields(), layout.keyCount(), execution)
                        : new StateMerger(states, execution),
                outputs.like(unit.isTargeted() ? target.partitioned(schema) : schema));
        Plan scan = StoredRows.scan(spec.table(), layout.fields());
        RowSource rows = new FragmentRunner(segments, ExternalTables.NONE)
                .open(scan, StoredRows.catalogOf(spec.table(), layout.fields(), refs(inputs)), execution);
        RowCollector.drain(rows, scan.types(), execution, () -> {
            SegmentSink.Lane lane = sink.newLane();
            return batch -> {
                lane.add(((LongVector) batch.column(0)).values()[0], layout.of(batch));
                progress.accumulateAndGet(TaskProgress.ofRows(batch.size()), TaskProgress::plus);
            };
        });
        sink.finish();
    }

    private static List<SegmentRef> refs(List<NewSegment> inputs) {
        return inputs.stream().map(NewSegment::segment).toList();
    }

    /** A column whose type differs among the inputs takes the table's, so that every value reads as it did. */
    private static SegmentSchema schemaOf(List<NewSegment> inputs, Table table) {
        Map<String, Field> fields = new LinkedHashMap<>();
        List<SegmentSchema> schemas = inputs.stream().map(NewSegment::schema).distinct().toList();
        schemas.forEach(schema -> schema.fields().forEach(field -> fields.merge(field.name(), field, (first, second) ->
                first.equals(second) ? first : table.field(first.name()).orElse(first))));
        return schemas.stream()
                .filter(schema -> CompactionTarget.partitioningOf(schema).isPresent())
                .findFirst()
                .orElse(schemas.getFirst())
                .withFields(List.copyOf(fields.values()));
    }

    /** What the task asks for, or else what was asked of the inputs. No segment is written before all rows are in. */
    private Partitioning partitioningOf(Unit unit, List<NewSegment> inputs) {
        Partitioning wanted = Optional.ofNullable(unit.isTargeted() ? target.partitioning() : null)
                .or(() -> inputs.stream()
                        .flatMap(input -> CompactionTarget.partitioningOf(input.schema()).stream())
                        .findFirst())
                .or(() -> refs(inputs).stream()
                        .map(segment -> segment.ranges().stream().map(range -> range.field().name()).toList())
                        .filter(columns -> !columns.isEmpty())
                        .map(columns -> Partitioning.range(columns, Partitioning.DEFAULT.rowsPerSegment()))
                        .findFirst())
                .orElse(Partitioning.DEFAULT);
        return new Partitioning(wanted.kind(), wanted.rowsPerSegment(), wanted.shards(), wanted.dimensions(), true);
    }

    private IdChange mergeIds(List<SegmentRef> files) {
        List<List<SegmentRef>> groups = grouped(files, SegmentRef::chunk);
        try (SegmentUploads uploads = store.begin(spec.table(), SegmentSchema::raw, context)) {
            forEach(groups, (same, execution) -> IdFiles.merge(same, segments, uploads, execution));
            return new IdChange(List.of(), refs(uploads.await()), files.stream().map(SegmentRef::id).toList());
        }
    }
}
