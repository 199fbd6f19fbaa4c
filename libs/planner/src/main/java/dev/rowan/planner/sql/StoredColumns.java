package dev.rowan.planner.sql;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.external.ContextKeys;
import dev.rowan.planner.sql.lower.RollupColumns;
import dev.rowan.planner.sql.text.WriteClauses;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the columns of a write's query, and arranges them as a segment has them: time, dimensions and metrics. */
public final class StoredColumns {
    private static final Pattern UNNAMED = Pattern.compile("EXPR\\$\\d+");

    private final WriteClauses write;
    private final Map<String, @Nullable Object> context;
    private final Catalog catalog;
    private final List<String> names;
    private final Map<String, Expr> keys = new LinkedHashMap<>();
    private final Map<String, Expr> metrics = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> aggregators = new LinkedHashMap<>();
    private Plan rows;

    StoredColumns(PlannedQuery query, WriteClauses write, Map<String, @Nullable Object> context, Catalog catalog) {
        this.write = write;
        this.context = context;
        this.catalog = catalog;
        names = query.columns().stream().map(ResultColumn::name).toList();
        checkNames(names, write::badQuery);
        boolean finalized = ContextKeys.flag(context, "finalizeAggregations", true);
        rows = withoutOrder(finalized ? query.plan() : RollupColumns.unfinalized(query.plan()));
        keys.put(Field.TIME.name(), time(query.columns()));
        for (int column = 0; column < names.size(); column++) {
            if (!names.get(column).equals(Field.TIME.name())) {
                add(column, finalized);
            }
        }
    }

    /** Refuses names that a table's columns cannot have. */
    public static void checkNames(List<String> names, Function<String, RowanException> refusal) {
        if (names.size() > DimensionsSpec.MAX_COLUMNS) {
            throw refusal.apply("The query has more than " + DimensionsSpec.MAX_COLUMNS + " columns");
        }
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (name.isEmpty() || UNNAMED.matcher(name).matches()) {
                throw refusal.apply("Column " + (seen.size() + 1) + " of the query has no name. Give it one with AS");
            }
            if (!seen.add(name) || new Field(name, DataType.LONG).hidden()) {
                throw refusal.apply("The column name [" + name + "] is repeated or reserved");
            }
        }
    }

    /** Segments have an order of their own. */
    private static Plan withoutOrder(Plan plan) {
        if (plan instanceof Plan.Project) {
            return Plans.replaceInputs(plan, StoredColumns::withoutOrder);
        }
        return plan instanceof Plan.Sort sort && sort.limit() == Plan.NO_LIMIT ? sort.input() : plan;
    }

    private Expr time(List<ResultColumn> columns) {
        int column = names.indexOf(Field.TIME.name());
        if (column < 0 && !write.partitionedBy().isAll()) {
            throw write.badQuery("The query has no column [__time]. Name one with AS, or use PARTITIONED BY ALL");
        }
        if (column >= 0 && !columns.get(column).type().equals(DataType.LONG)) {
            throw write.badQuery("The column [__time] must be a TIMESTAMP, not a %s. Use TIME_PARSE or %s"
                    .formatted(columns.get(column).sqlType().getName(), "MILLIS_TO_TIMESTAMP"));
        }
        return column < 0 ? Expr.of(0) : rows.columns().get(column);
    }

    private void add(int column, boolean finalized) {
        String name = names.get(column);
        Expr value = stored(name, rows.columns().get(column));
        Optional<String> aggregator = RollupColumns.aggregator(rows, column, finalized);
        if (aggregator.isPresent()) {
            Map<String, Object> merger = new TreeMap<>(RollupColumns.settings(rows, column));
            merger.putAll(Map.of("type", aggregator.get(), "name", name, "fieldName", name));
            aggregators.put(name, merger);
        }
        (aggregator.isPresent() ? metrics : keys).put(name, value);
        RollupColumns.withEventTime(rows, column, finalized, catalog).ifPresent(wider -> {
            rows = wider;
            metrics.put(Field.eventTimeOf(name).name(), wider.columns().getLast());
        });
    }

    private Expr stored(String name, Expr given) {
        Expr value = given;
        if (ContextKeys.choice(context, "arrayIngestMode", "array", "mvd").equals("mvd") && isArray(value.type())) {
            if (!value.type().elementOrSelf().equals(DataType.STRING)) {
                throw write.badQuery("With arrayIngestMode [mvd], the column [" + name + "] cannot be an "
                        + value.type() + ". Set it to [array]");
            }
            value = Functions.call("array_to_mv", value);
        }
        DataType type = value.type();
        DataType known = catalog.table(write.table()).flatMap(table -> table.field(name)).map(Field::type).orElse(type);
        boolean mixed = isArray(type) != isArray(known)
                && Stream.of(type, known).allMatch(either -> either.elementOrSelf().equals(DataType.STRING));
        if (mixed && !ContextKeys.names(context.get("skipTypeVerification")).contains(name)) {
            throw write.badQuery(("The column [%s] is %s in the table, but %s in the query. Use ARRAY_TO_MV or "
                    + "MV_TO_ARRAY, or name it in the context key [skipTypeVerification] to change its type")
                    .formatted(name, known.druidName(), type.druidName()));
        }
        return value;
    }

    private static boolean isArray(DataType type) {
        return type.kind() == DataType.Kind.ARRAY;
    }

    Plan plan() {
        return new Plan.Project(rows, columns().map(Map.Entry::getValue).toList());
    }

    SegmentSchema schema() {
        List<Field> fields = columns().map(column -> new Field(column.getKey(), column.getValue().type())).toList();
        boolean rollup = !ContextKeys.flag(context, "finalizeAggregations", true) && RollupColumns.isGrouped(rows);
        return new SegmentSchema(fields, aggregators, Granularity.NONE.toJson(), rollup, Map.of());
    }

    private Stream<Map.Entry<String, Expr>> columns() {
        return Stream.concat(keys.entrySet().stream(), metrics.entrySet().stream());
    }

    int keyCount() {
        return keys.size();
    }

    /** An expression stands for the stored columns in it, as only their ranges can let a query skip a segment. */
    List<String> clusterColumns() {
        Set<String> columns = new LinkedHashSet<>();
        for (WriteClauses.ClusterKey key : write.clusterKeys()) {
            List<String> named = key.terms().stream()
                    .map(term -> term instanceof Long ordinal && ordinal >= 1 && ordinal <= names.size()
                            ? names.get(ordinal.intValue() - 1)
                            : term)
                    .filter(names::contains)
                    .map(String.class::cast)
                    .toList();
            if (named.isEmpty() || !keys.keySet().containsAll(named)) {
                throw key.refusal()
                        .apply("CLUSTERED BY must name dimensions among the query's columns " + keys.keySet());
            }
            columns.addAll(named);
        }
        return List.copyOf(columns);
    }
}
