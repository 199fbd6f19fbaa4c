package dev.rowan.planner.rollup;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.StoredColumns;
import dev.rowan.planner.sql.function.Session;
import dev.rowan.planner.sql.text.SqlTokens;
import dev.rowan.planner.sql.text.WriteClauses;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Splits a rollup's SQL into a grouping and the expressions over it, or says why it cannot be maintained. */
public final class RollupCompiler {
    private static final int CACHED_PLANS = 256;

    private static final SqlPlanner PLANNER =
            new SqlPlanner(List.of(), Clock.fixed(Instant.ofEpochMilli(Session.NO_CLOCK), ZoneOffset.UTC));

    private static final LoadingCache<RollupDefinition, RollupPlan> PLANS = Caffeine.newBuilder()
            .maximumSize(CACHED_PLANS)
            .executor(Runnable::run)
            .build(definition -> split(definition, new DefinitionCatalog(definition), PLANNER::planAsWritten));

    private RollupCompiler() {}

    public static RollupPlan compile(RollupDefinition definition) {
        return PLANS.get(definition);
    }

    /** Checks a query, and fixes the columns and the lookups that it has in this catalog. */
    public static RollupDefinition define(String sql, String timeZone, Catalog catalog) {
        Map<String, Map<String, String>> lookups = new HashMap<>();
        DefinitionCatalog watched = new DefinitionCatalog(catalog.tableNames(), catalog::table, List.of(), name -> {
            Optional<Map<String, String>> entries = catalog.lookup(name);
            entries.ifPresent(found -> lookups.put(name, found));
            return entries;
        });
        // Every load checks its query again, so this one goes through the cache of shapes.
        RollupDefinition open = new RollupDefinition(sql, "", timeZone, List.of(), Map.of());
        Plan.Scan scan = split(open, watched, PLANNER::plan).scan();
        SqlTokens tokens = new SqlTokens(sql);
        Set<String> named = tokens.names();
        List<Field> inputs = catalog.table(scan.table()).orElseThrow().fields().stream()
                .filter(field -> named.contains(field.name()) || scan.fields().contains(field))
                .toList();
        return new RollupDefinition(tokens.withSingleSpaces(), scan.table(), timeZone, inputs, lookups);
    }

    private static RollupPlan split(
            RollupDefinition definition,
            DefinitionCatalog catalog,
            BiFunction<SqlStatement, Catalog, PlannedQuery> planner) {
        SqlTokens tokens = new SqlTokens(definition.sql());
        if (!WriteClauses.startsQuery(tokens, 0)) {
            throw RowanException.invalid("A rollup must be a SELECT with a GROUP BY");
        }
        SqlStatement statement =
                new SqlStatement(definition.sql(), List.of(), Map.of("sqlTimeZone", definition.timeZone()));
        if (statement.readsFiles()) {
            throw refusal("EXTERN or another table function");
        }
        PlannedQuery query = planner.apply(statement, catalog.forQuery(tokens));
        refuseSteps(query.plan());
        RowSteps result = RowSteps.of(Optimizer.simplify(query.plan()), UnaryOperator.identity());
        if (result == null) {
            throw refusal("expressions this large");
        }
        if (!(RowSteps.bottomOf(result.rows()) instanceof Plan.Aggregate grouped)) {
            throw RowanException.invalid("A rollup needs a GROUP BY or an aggregate, and a condition that can be true");
        }
        List<Expr> having = new ArrayList<>();
        Plan step = result.rows();
        for (; step instanceof Plan.Filter filter; step = filter.input()) {
            having.addAll(filter.condition().conjuncts());
        }
        if (!(step instanceof Plan.Aggregate)) {
            throw refusal("a JOIN, a subquery or UNNEST after its GROUP BY");
        }
        return new RollupPlan(overScan(grouped), fieldsOf(query), result.columns(), Functions.and(having));
    }

    private static Plan.Aggregate overScan(Plan.Aggregate grouped) {
        Plan bottom = RowSteps.bottomOf(grouped.input());
        if (bottom instanceof Plan.Aggregate) {
            throw refusal("a GROUP BY or an aggregate over another");
        }
        if (bottom instanceof Plan.Join) {
            throw refusal("a RIGHT or FULL JOIN, or one whose left side is not the table");
        }
        if (!(bottom instanceof Plan.Scan scan)) {
            throw RowanException.invalid("A rollup must read a table, with a condition that can be true");
        }
        if (scan.table().contains("/")) {
            throw refusal("FOR SYSTEM_TIME AS OF");
        }
        RowSteps rows = RowSteps.of(grouped.input(), _ -> RowSteps.withTime(scan));
        if (rows == null) {
            throw refusal("expressions this large");
        }
        return rows.under(grouped);
    }

    private static void refuseSteps(Plan plan) {
        for (Plan.Window window : Plans.find(plan, Plan.Window.class)) {
            throw refusal("the window function " + switch (window.calls().getFirst()) {
                case WindowCall.Positional call -> call.kind().name();
                case WindowCall.Aggregated over -> over.call().function().toUpperCase(Locale.ROOT) + " OVER";
            });
        }
        if (Plans.find(plan, Plan.Sort.class).stream().anyMatch(sort -> sort.limit() != Plan.NO_LIMIT)) {
            throw refusal("ORDER BY with LIMIT");
        }
        if (!Plans.find(plan, Plan.Limit.class).isEmpty()) {
            throw refusal("LIMIT or OFFSET");
        }
        if (!Plans.find(plan, Plan.Expand.class).isEmpty() || !Plans.find(plan, Plan.UnionAll.class).isEmpty()) {
            throw refusal("GROUPING SETS, ROLLUP, CUBE, UNION, INTERSECT or EXCEPT");
        }
        if (Plans.find(plan, Plan.Scan.class).size() > 1) {
            throw refusal("a JOIN or a subquery that reads a table (it may read a lookup)");
        }
    }

    private static List<Field> fieldsOf(PlannedQuery query) {
        List<Field> fields = query.columns().stream().map(column -> new Field(column.name(), column.type())).toList();
        StoredColumns.checkNames(
                fields.stream().map(Field::name).toList(), message -> RowanException.invalid("%s", message));
        if (fields.stream().anyMatch(field -> field.name().equals(Field.TIME.name()) && !field.equals(Field.TIME))) {
            throw RowanException.invalid("The column [__time] of a rollup must be a TIMESTAMP");
        }
        return fields;
    }

    private static RowanException refusal(String construct) {
        return RowanException.invalid(
                "A rollup cannot be kept up to date with %s. Leave that to the queries that read it", construct);
    }
}
