package dev.rowan.planner.sql;

import com.google.common.collect.ImmutableMap;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.PastTable;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.optimize.PlanPrinter;
import dev.rowan.planner.rollup.RollupScans;
import dev.rowan.planner.rollup.RollupVersion;
import dev.rowan.planner.sql.schema.RenamingCatalog;
import dev.rowan.planner.sql.schema.TargetCatalog;
import dev.rowan.planner.sql.text.Correction;
import dev.rowan.planner.sql.text.WriteClauses;
import java.sql.JDBCType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers {@code EXPLAIN PLAN FOR} in Druid's three columns, with a plan where Druid has a native query. */
final class Explanation {
    private Explanation() {}

    static PlannedQuery of(PlannedQuery query, SqlStatement statement, Set<String> tables, Catalog catalog) {
        Plan plan = Optimizer.optimize(query.plan(), catalog, RollupScans.routes(statement.context()));
        List<String> operators = PlanPrinter.print(plan).lines().toList();
        Map<String, Object> explained = new LinkedHashMap<>();
        explained.put("query", Map.of("queryType", "plan", "operators", operators));
        if (!RollupVersion.readBy(plan).isEmpty()) {
            explained.put("rollups", RollupVersion.readBy(plan));
        }
        explained.put("signature", query.columns().stream()
                .map(column -> ImmutableMap.of("name", column.name(), "type", column.type().druidName()))
                .toList());
        explained.put("columnMappings", query.columns().stream()
                .map(column -> ImmutableMap.of("queryColumn", column.name(), "outputColumn", column.name()))
                .toList());
        List<@Nullable Object> row = List.of(
                JsonValues.write(List.of(explained)),
                JsonValues.write(tables.stream()
                        .map(table -> storedName(table, statement, catalog))
                        .distinct()
                        .sorted()
                        .map(table -> table.startsWith(Plan.Scan.EXTERNAL)
                                ? ImmutableMap.of("name", "EXTERNAL", "type", "EXTERNAL")
                                : ImmutableMap.of("name", table, "type", "DATASOURCE"))
                        .toList()),
                JsonValues.write(attributes(statement)));
        List<ResultColumn> columns = Stream.of("PLAN", "RESOURCES", "ATTRIBUTES")
                .map(name -> new ResultColumn(name, DataType.STRING, JDBCType.VARCHAR))
                .toList();
        Plan values = new Plan.Values(Collections.nCopies(row.size(), DataType.STRING), List.of(row));
        return new PlannedQuery(values, columns, query.zone());
    }

    private static String storedName(String table, SqlStatement statement, Catalog catalog) {
        Correction correction = statement.correction();
        if (correction != null && table.equals(TargetCatalog.TARGET)) {
            return correction.table();
        }
        String name = catalog instanceof RenamingCatalog renaming ? renaming.realName(table) : table;
        return PastTable.named(name).map(PastTable::table).orElse(name);
    }

    private static Map<String, Object> attributes(SqlStatement statement) {
        WriteClauses write = statement.write();
        Correction correction = statement.correction();
        if (correction != null) {
            return ImmutableMap.of("statementType", correction.kind().name(), "targetDataSource", correction.table());
        }
        return write == null ? Map.of("statementType", "SELECT") : ImmutableMap.of(
                "statementType", write.overwritten() == null ? "INSERT" : "REPLACE",
                "targetDataSource", write.table(),
                "partitionedBy", write.partitionedBy().toJson());
    }
}
