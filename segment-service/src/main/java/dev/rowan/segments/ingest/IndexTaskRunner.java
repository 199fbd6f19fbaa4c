package dev.rowan.segments.ingest;

import dev.rowan.connectors.format.RecordSources;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.remote.Cancellation;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.spec.CompactSpec;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.Deduplication;
import dev.rowan.contracts.spec.FlattenSpec;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.time.Interval;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.planner.rollup.InputRollup;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.segments.rewrite.Compactor;
import dev.rowan.segments.rewrite.DryRun;
import dev.rowan.segments.scan.SegmentCache;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Runs Druid's batch tasks: native specs, compactions, and SQL statements that write. */
@Component
class IndexTaskRunner implements TaskRunner {
    private final BatchLoader loader;
    private final Team team;
    private final StatementLoader statements;
    private final InputSources sources;
    private final SegmentCache segments;
    private final Function<OptionalLong, PinnedCatalog> snapshots;
    private final JsonMapper json;

    IndexTaskRunner(
            BatchLoader loader,
            Team team,
            CatalogApi catalog,
            LookupStore lookups,
            SegmentCache segments,
            InputSources sources,
            JsonMapper json) {
        this.loader = loader;
        this.team = team;
        this.json = json;
        this.sources = sources;
        this.segments = segments;
        snapshots = leased -> new PinnedCatalog(catalog, lookups::entries, leased);
        statements = new StatementLoader(loader.store(), segments, sources, snapshots);
    }

    @Override
    public TableChange run(TaskDefinition task, TaskContext context) {
        boolean isSql = task.type().equals(SqlTask.TYPE);
        boolean isDryRun =
                isSql ? SqlTask.of(task).statement().isDryRun() : IndexSpec.isDryRun(json.readTree(task.payload()));
        Function<TaskContext, TableChange> work =
                given -> isSql ? statements.load(SqlTask.of(task).statement(), given) : runSpec(task, given);
        return isDryRun ? new DryRun(context, snapshots).run(work, segments) : work.apply(context);
    }

    private TableChange runSpec(TaskDefinition task, TaskContext context) {
        if (task.type().equals(CompactSpec.TYPE)) {
            CompactSpec compaction = CompactSpec.parse(json.readTree(task.payload()));
            return new Compactor(compaction, loader.store(), segments, this::reshape, context).run(snapshots);
        }
        IndexSpec spec = IndexSpec.parse(json.readTree(task.payload()));
        if (spec.mode() == IndexSpec.Mode.APPEND) {
            InputRollup.checkAppends(spec.schema(), snapshots.apply(OptionalLong.empty()).snapshot(task.table()));
        }
        Deduplication rule = spec.schema().deduplication();
        if (rule != null) {
            return new DeduplicatingLoad(loader, segments, snapshots)
                    .load(spec, rule, (catalog, schema) -> read(spec, catalog, schema, context), context);
        }
        return spec.source() instanceof InputSourceSpec.Druid table
                ? loader.reindex(spec, table, snapshots, segments, context)
                : loader.load(spec, task.payload(), filesOf(spec, context), team, context);
    }

    private RecordSource read(IndexSpec spec, Catalog catalog, ReadSchema schema, TaskContext context) {
        return spec.source() instanceof InputSourceSpec.Druid table
                ? new TableRecords(table, schema, catalog, segments)
                : RecordSources.of(filesOf(spec, context), spec.format(), schema);
    }

    private List<InputFile> filesOf(IndexSpec spec, TaskContext context) {
        return Cancellation.during(context.execution(), () -> sources.list(spec.source()));
    }

    private List<NewSegment> reshape(DataSchema schema, Partitioning partitioning, Catalog rows, TaskContext context) {
        IndexSpec spec = new IndexSpec(schema, new InputSourceSpec.Druid(schema.table(), Interval.ETERNITY, null),
                new InputFormatSpec.Json(FlattenSpec.NONE), IndexSpec.Mode.APPEND, partitioning, 0);
        LoadPlan plan = loader.plan(spec, new ConcurrentHashMap<>());
        return loader.write(spec, plan, columns -> read(spec, rows, columns, context), true, null, context).segments();
    }
}
