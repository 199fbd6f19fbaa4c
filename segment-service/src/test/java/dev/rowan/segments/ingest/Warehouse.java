package dev.rowan.segments.ingest;

import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.vector.Batch;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.sql.SqlParameter;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.segments.scan.FragmentRunner;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Tables in a folder, with a catalog in memory, that tasks change as on a worker. JSON has single quotes. */
public final class Warehouse implements AutoCloseable {
    public final MemoryCatalog catalog = new MemoryCatalog();
    public final List<Interval> leased = new ArrayList<>();
    public final List<String> log = new ArrayList<>();
    public final Engine engine;
    public final SegmentCache segments;
    public final SegmentStore store;
    public TableChange change;

    /** Runs once, just after the next lease has been granted. */
    public Runnable afterLease = () -> { };

    private final Path folder;
    private final InputSources sources;
    private final IndexTaskRunner runner;
    private final SqlPlanner planner = new SqlPlanner(List.of(), Clock.systemUTC());
    private TestTask task;
    private long leasedAt;

    public Warehouse(Path folder, long memoryBytes) {
        this.folder = folder;
        engine = new Engine(folder.resolve("spill"), 3, new MemoryBudget(memoryBytes, Long.MAX_VALUE), Batch.MAX_ROWS);
        DeepStorage storage = new FolderStorage(folder.resolve("deep"));
        sources = new InputSources(List.of(folder));
        segments = new SegmentCache(storage, 1000);
        BatchLoader loader = new BatchLoader(engine, storage, _ -> Optional.empty());
        store = loader.store();
        runner = new IndexTaskRunner(loader, TestLoad.ALONE, catalog, catalog, segments, sources, JsonMapper.shared());
    }

    public Warehouse write(String sql, SqlParameter... parameters) {
        return run(new SqlTask(sql, List.of(parameters), Map.of()).define("id", "t"));
    }

    public Warehouse reindex(String dataSchema, String source) {
        return submit(TestLoad.json("""
                {'type': 'index', 'spec': {'dataSchema': {'timestampSpec': {'column': '__time'}, %s},
                  'ioConfig': {'inputSource': {'type': 'druid', %s}}}}
                """.formatted(dataSchema, source)));
    }

    /** Loads JSON records, whose time is {@code ts}, into the table {@code t}. */
    public Warehouse load(String dataSchema, boolean append, List<String> records) {
        return submit(loadOf(dataSchema, append, records));
    }

    public static ObjectNode loadOf(String dataSchema, boolean append, List<String> records) {
        ObjectNode task = TestLoad.json("""
                {'type': 'index', 'spec': {'dataSchema': {'dataSource': 't', 'timestampSpec': {'column': 'ts'}, %s},
                  'ioConfig': {'inputFormat': {'type': 'json'}, 'appendToExisting': %s}}}
                """.formatted(dataSchema, append)).asObject();
        task.withObject("/spec/ioConfig/inputSource")
                .put("type", "inline")
                .put("data", String.join("\n", records).replace('\'', '"'));
        return task;
    }

    /** Compacts the table {@code t}. */
    public Warehouse compact(String interval, String... keys) {
        return submit(TestLoad.json("{'type': 'compact', 'dataSource': 't', 'interval': '%s'%s}"
                .formatted(interval, Stream.of(keys).map(key -> ", " + key).collect(Collectors.joining()))));
    }

    public Warehouse submit(JsonNode spec) {
        return run(new TaskDefinition("id", spec.get("type").asString(), "t", spec.toString()));
    }

    private Warehouse run(TaskDefinition definition) {
        leased.clear();
        try (Execution started = engine.start()) {
            TestTask running = new TestTask(started, leased, log, this::grant);
            try {
                change = runner.run(definition, running);
            } catch (RuntimeException e) {
                running.rollBack();
                throw e;
            }
            task = running;
        }
        if (change.equals(TableChange.none(change.table()))) {
            task.rollBack();
        }
        catalog.apply(change.readAt() == 0 ? change.withReadAt(leasedAt) : change);
        return this;
    }

    private long grant() {
        long revision = catalog.revision();
        List<Interval> asked = List.copyOf(leased);
        Runnable race = afterLease;
        afterLease = () -> { };
        race.run();
        leased.clear();
        leased.addAll(asked);
        leasedAt = revision;
        return revision;
    }

    /** Each row as its values between commas. */
    public List<String> query(String sql, SqlParameter... parameters) {
        Catalog now = new PinnedCatalog(catalog, _ -> Optional.empty(), OptionalLong.empty());
        Plan plan = planner.plan(new SqlStatement(sql, List.of(parameters), Map.of()), now).plan();
        FragmentRunner fragments = new FragmentRunner(segments, new ExternalReads(sources));
        try (Execution query = engine.start()) {
            PlanExecutor executor = (given, consumer) ->
                    query.stream(fragments.open(Optimizer.optimize(given, now), now, query), consumer);
            return executor.rows(plan).stream()
                    .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(",")))
                    .toList();
        }
    }

    public long translations() {
        return planner.translations();
    }

    public TableSnapshot snapshot(String name) {
        return catalog.table(name, catalog.revision());
    }

    public Optional<Table> table(String name) {
        return Optional.of(snapshot(name)).filter(TableSnapshot::exists).map(TableSnapshot::table);
    }

    public List<String> fields(String table) {
        return snapshot(table).table().fields().stream().map(field -> field.name() + " " + field.type()).toList();
    }

    public TaskProgress progress() {
        return task.progress();
    }

    public long storedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().contains(".segment")).count();
        }
    }

    @Override
    public void close() {
        engine.close();
    }
}
