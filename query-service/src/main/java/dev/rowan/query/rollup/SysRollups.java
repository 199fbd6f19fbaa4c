package dev.rowan.query.rollup;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.planner.rollup.RollupCatalog;
import dev.rowan.planner.rollup.RollupVersion;
import dev.rowan.planner.sql.schema.SystemTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table {@code sys.rollups}. */
final class SysRollups {
    private final Engine engine;
    private final Dispatcher dispatcher;
    private final ServedQueries served;

    SysRollups(Engine engine, Dispatcher dispatcher, ServedQueries served) {
        this.engine = engine;
        this.dispatcher = dispatcher;
        this.served = served;
    }

    SystemTable table() {
        List<Field> fields = List.of(
                new Field("name", DataType.STRING),
                new Field("type", DataType.STRING),
                new Field("source", DataType.STRING),
                new Field("definition", DataType.STRING),
                new Field("rows_in", DataType.LONG),
                new Field("rows_stored", DataType.LONG),
                new Field("ratio", DataType.DOUBLE),
                new Field("bytes", DataType.LONG),
                new Field("rows_pending", DataType.LONG),
                new Field("queries_served", DataType.LONG),
                new Field("error", DataType.STRING));
        return new SystemTable("sys", "rollups", fields, catalog -> rows(RollupCatalog.behind(catalog).orElseThrow()));
    }

    private List<List<@Nullable Object>> rows(RollupCatalog catalog) {
        Map<String, Long> queries = served.totals();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String name : catalog.tableNames()) {
            catalog.rollup(name).ifPresent(rollup -> {
                List<SegmentRef> files = rollup.states().segments();
                long rowsIn = rowsIn(rollup, catalog);
                long stored = files.stream().mapToLong(SegmentRef::rows).sum();
                rows.add(SystemTable.row(
                        name,
                        rollup.isView() ? "view" : "table",
                        rollup.isView() ? rollup.definition().source() : null,
                        rollup.definition().sql(),
                        rowsIn,
                        stored,
                        stored == 0 ? null : (double) rowsIn / (double) stored,
                        files.stream().mapToLong(SegmentRef::bytes).sum(),
                        rollup.pending().segments().stream().filter(rollup::keeps).mapToLong(SegmentRef::rows).sum(),
                        queries.getOrDefault(rollup.identity(), 0L),
                        rollup.failure()));
            });
        }
        return rows;
    }

    private long rowsIn(RollupVersion rollup, Catalog catalog) {
        try (Execution execution = engine.start()) {
            PlanExecutor executor =
                    (plan, consumer) -> dispatcher.execute(plan, catalog, QueryOptions.UNCACHED, execution, consumer);
            return executor.rows(rollup.rowsIn()).getFirst().getFirst() instanceof Long rows ? rows : 0;
        }
    }
}
