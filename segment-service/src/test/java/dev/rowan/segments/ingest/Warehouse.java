package dev.rowan.segments.ingest;

import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.sql.SqlParameter;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.segments.scan.FragmentRunner;
import dev.rowan.segments.scan.SegmentCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Tables in a folder, with a catalog in memory, that statements and specs change as a worker would. */
final class Warehouse implements TaskContext, Catalog, AutoCloseable {
    final List<Interval> leased = new ArrayList<>();
    final List<OptionalLong> snapshots = new ArrayList<>();
    final List<String> log = new ArrayList<>();
    TableChange change;

    private final Path folder;
    private final Engine engine;
    private final InputSources sources;
    private final SegmentCache segments;
    private final BatchLoader specs;
    private final StatementLoader statements;
    private final Map<String, List<NewSegment>> tables = new TreeMap<>();
    private final Queue<Runnable> rollbacks = new ConcurrentLinkedQueue<>();
    private Supplier<TaskProgress> progress;
    private Execution execution;

    Warehouse(Path folder, long memoryBytes) {
        this.folder = folder;
        engine = new Engine(folder.resolve("spill"), 3, new MemoryBudget(memoryBytes, Long.MAX_VALUE), Batch.MAX_ROWS);
        DeepStorage storage = new FolderStorage(folder.resolve("deep"));
        sources = new InputSources(List.of(folder));
        segments = new SegmentCache(storage, 1000);
        specs = new BatchLoader(engine, storage, _ -> Optional.empty());
        statements = new StatementLoader(specs.store(), segments, sources, this::snapshot);
    }

    private Catalog snapshot(OptionalLong revision) {
        snapshots.add(revision);
        return this;
    }

    Warehouse write(String sql, SqlParameter... parameters) {
        TaskDefinition task = new SqlTask(sql, List.of(parameters), Map.of()).define("id", "t");
        return commit(() -> statements.load(SqlTask.of(task).statement(), this));
    }

    /** JSON is written with single quotes. */
    Warehouse reindex(String dataSchema, String source) {
        IndexSpec spec = IndexSpec.parse(JsonMapper.shared().readTree("""
                {'type': 'index', 'spec': {'dataSchema': {'timestampSpec': {'column': '__time'}, %s},
                  'ioConfig': {'inputSource': {'type': 'druid', %s}}}}
                """.formatted(dataSchema, source).replace('\'', '"')));
        return commit(() -> specs.reindex(spec, (InputSourceSpec.Druid) spec.source(), this::snapshot, segments, this));
    }

    private Warehouse commit(Supplier<TableChange> task) {
        leased.clear();
        snapshots.clear();
        rollbacks.clear();
        try (Execution started = engine.start()) {
            execution = started;
            change = task.get();
        } catch (RuntimeException e) {
            rollbacks.forEach(Runnable::run);
            throw e;
        }
        List<NewSegment> live = tables.computeIfAbsent(change.table(), _ -> new ArrayList<>());
        live.removeIf(old -> Interval.subtract(old.segment().visible(), change.replaced()).isEmpty());
        live.addAll(change.added());
        live.sort(Comparator.comparingLong(added -> added.segment().minTime()));
        return this;
    }

    /** Each row as its values between commas. */
    List<String> query(String sql) {
        Plan plan = new SqlPlanner(List.of(), Clock.systemUTC())
                .plan(new SqlStatement(sql, List.of(), Map.of()), this)
                .plan();
        FragmentRunner runner = new FragmentRunner(segments, new ExternalReads(sources));
        try (Execution query = engine.start()) {
            PlanExecutor executor = (given, consumer) ->
                    query.stream(runner.open(Optimizer.optimize(given, this), this, query), consumer);
            return executor.rows(plan).stream()
                    .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(",")))
                    .toList();
        }
    }

    List<String> fields(String table) {
        return table(table).orElseThrow().fields().stream().map(field -> field.name() + " " + field.type()).toList();
    }

    TaskProgress progress() {
        return progress.get();
    }

    long storedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().contains(".segment")).count();
        }
    }

    @Override
    public List<String> tableNames() {
        return List.copyOf(tables.keySet());
    }

    @Override
    public Optional<Table> table(String name) {
        Map<String, Field> fields = new LinkedHashMap<>();
        List<NewSegment> live = tables.getOrDefault(name, List.of());
        live.forEach(added -> added.schema().fields().forEach(field -> fields.put(field.name(), field)));
        List<SegmentRef> refs = live.stream().map(NewSegment::segment).toList();
        return Optional.of(new Table(name, 0, List.copyOf(fields.values()), Set.of(), refs))
                .filter(_ -> !refs.isEmpty());
    }

    @Override
    public Execution execution() {
        return execution;
    }

    @Override
    public long lease(String table, List<Interval> intervals) {
        leased.addAll(intervals);
        return 42;
    }

    @Override
    public void reportProgress(Supplier<TaskProgress> source) {
        progress = source;
    }

    @Override
    public void log(String line) {
        log.add(line);
    }

    @Override
    public void onRollback(Runnable cleanup) {
        rollbacks.add(cleanup);
    }

    @Override
    public void close() {
        engine.close();
    }
}
