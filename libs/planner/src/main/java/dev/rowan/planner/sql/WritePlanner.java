package dev.rowan.planner.sql;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.TimeRanges;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.rollup.RollupCatalog;
import dev.rowan.planner.rollup.RollupScans;
import dev.rowan.planner.sql.external.ContextKeys;
import dev.rowan.planner.sql.text.Correction;
import dev.rowan.planner.sql.text.QueryText;
import dev.rowan.planner.sql.text.WriteClauses;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the statements that change a table, each as some time to replace and a plan of the rows to add. */
public final class WritePlanner {
    private static final int DEFAULT_ROWS_PER_SEGMENT = 3_000_000;

    /** It knows no {@code sys} tables, as a segment node could not read them. */
    private final SqlPlanner queries = new SqlPlanner(List.of(), Clock.systemUTC());

    public WriteTarget target(SqlStatement statement) {
        WriteClauses write = clauses(statement);
        QueryText overwritten = write.overwritten();
        List<Interval> replaced = overwritten == null
                ? List.of()
                : replaced(new SqlStatement(overwritten, statement.context()), write);
        return new WriteTarget(write.table(), replaced, write.partitionedBy());
    }

    public WritePlan plan(SqlStatement statement, Catalog catalog) {
        WriteTarget target = target(statement);
        Map<String, @Nullable Object> context = statement.context();
        StoredColumns stored =
                new StoredColumns(queries.plan(statement, catalog), clauses(statement), context, catalog);
        int rows = (int) Math.min(
                ContextKeys.number(context, "rowsPerSegment", 1, DEFAULT_ROWS_PER_SEGMENT), Integer.MAX_VALUE);
        List<String> cluster = stored.clusterColumns();
        return new WritePlan(
                target,
                Optimizer.optimize(stored.plan(), catalog, RollupScans.routes(context)),
                stored.schema(),
                stored.keyCount(),
                cluster.isEmpty()
                        ? new Partitioning(Partitioning.Kind.DYNAMIC, rows, 0, List.of(), false)
                        : Partitioning.range(cluster, rows),
                ContextKeys.flag(context, "failOnEmptyInsert", false));
    }

    /** For an {@code UPDATE} or a {@code DELETE}. */
    public CorrectionPlan plan(SqlStatement statement, Correction correction, Catalog catalog) {
        checkWrites(statement);
        checkTarget(correction, catalog);
        return CorrectionPlan.of(queries.plan(statement, catalog), correction, correction.scope(catalog));
    }

    /** Whether there is a table to drop. Refuses the statement if there is none and it needs one. */
    public boolean finds(Correction drop, Catalog catalog) {
        checkTarget(drop, catalog);
        boolean exists = catalog.table(drop.table()).isPresent();
        if (!exists && !drop.ifExists()) {
            throw drop.noSuchTable();
        }
        return exists;
    }

    /** Refuses what no task could run, and returns the name of the table that the statement changes. */
    public String check(SqlStatement statement, Catalog catalog) {
        checkWrites(statement);
        Correction correction = statement.correction();
        if (correction == null) {
            return plan(statement, catalog).target().table();
        }
        if (correction.kind() == Correction.Kind.DROP) {
            finds(correction, catalog);
        } else {
            plan(statement, correction, catalog);
        }
        return correction.table();
    }

    private static void checkTarget(Correction correction, Catalog catalog) {
        String name = correction.table();
        RollupCatalog.behind(catalog).flatMap(stored -> stored.existing(name)).ifPresent(table -> {
            String source = table.state().properties().source();
            if (source != null) {
                throw correction.refusal().apply(
                        "[" + name + "] is a view. Correct [" + source + "], or use DROP MATERIALIZED VIEW");
            }
            if (correction.kind() != Correction.Kind.DROP && table.schemas().stream()
                    .anyMatch(schema -> schema.properties().containsKey(SegmentSchema.ROLLUP_DEFINITION))) {
                throw correction.refusal().apply(
                        "The table [" + name + "] has a rollupSql and keeps no rows to correct. Load its time again");
            }
        });
    }

    private static WriteClauses clauses(SqlStatement statement) {
        checkWrites(statement);
        return requireNonNull(statement.write());
    }

    private static void checkWrites(SqlStatement statement) {
        if (!statement.writes()) {
            throw RowanException.invalid("Only statements that write run as tasks. Send a query to /druid/v2/sql");
        }
        if (statement.context().get("sqlOuterLimit") != null) {
            throw RowanException.invalid("The context key [sqlOuterLimit] would leave out rows. Remove it to write");
        }
        var _ = statement.isDryRun();
    }

    /** The condition is planned as any other, so that it may use whatever folds to ranges of time. */
    private List<Interval> replaced(SqlStatement overwritten, WriteClauses write) {
        Catalog onlyTime = Catalog.of(new Table(write.table(), 0, List.of(Field.TIME), Set.of(), List.of()));
        List<Interval> intervals = switch (Optimizer.optimize(queries.plan(overwritten, onlyTime).plan(), onlyTime)) {
            case Plan.Scan scan when TimeRanges.otherTerms(scan).isEmpty() -> Interval.condense(TimeRanges.of(scan));
            case Plan.Values none when none.rows().isEmpty() -> List.of();
            default -> throw write.badOverwrite("OVERWRITE WHERE can only compare __time with fixed times");
        };
        if (intervals.isEmpty()) {
            throw write.badOverwrite("OVERWRITE WHERE matches no time");
        }
        if (!intervals.equals(List.of(Interval.ETERNITY))) {
            intervals.forEach(interval -> checkAligned(interval, write));
        }
        return intervals;
    }

    private static void checkAligned(Interval interval, WriteClauses write) {
        if (!Instants.isValid(interval.start()) || !Instants.isValid(interval.end())
                || interval.start() == Interval.ETERNITY.start() || interval.end() == Interval.ETERNITY.end()) {
            throw write.badOverwrite("OVERWRITE WHERE needs both a start and an end, or else use OVERWRITE ALL");
        }
        for (long bound : List.of(interval.start(), interval.end())) {
            if (write.partitionedBy().bucketStart(bound) != bound) {
                throw write.badOverwrite(("OVERWRITE WHERE covers [%s], which is not aligned with the time chunks of "
                        + "PARTITIONED BY: none starts at [%s]. Change the range, or partition more finely")
                        .formatted(Intervals.format(interval), Instants.format(bound)));
            }
        }
    }
}
