package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers datasources. */
final class DataSources {
    private DataSources() {}

    static Relation lower(Clause source, Environment environment) {
        return source.required().blame(() -> environment.nested(() -> switch (typeOf(source)) {
            case "table", "globalTable" -> table(tableName(source), environment);
            case "union" -> union(members(source).map(member -> lower(member, environment)));
            case "query" -> NativeQueries.lower(source.get("query").required(), environment).asDataSource();
            case "inline" -> inline(source);
            case "lookup" -> lookup(source.get("lookup"), environment);
            case "join" -> Joins.lower(source, environment);
            case "unnest" -> unnest(source, environment);
            case "filter" -> filter(lower(source.get("base"), environment), source.get("filter"), environment);
            default -> throw source.unknownType("datasource");
        }));
    }

    /** The names of a table or of a union's tables. */
    static List<String> tableNames(Clause source) {
        return switch (typeOf(source.required())) {
            case "table", "globalTable" -> List.of(tableName(source));
            case "union" -> members(source).items().stream().flatMap(member -> tableNames(member).stream()).toList();
            default -> throw source.invalid("It must be a table or a union of tables, not [" + source.type() + "]");
        };
    }

    static Relation filter(Relation base, Clause filter, Environment environment) {
        return filter.isPresent() ? base.where(Filters.lower(filter, environment.scopeOf(base))) : base;
    }

    private static String typeOf(Clause source) {
        if (source.isObject()) {
            return source.get("type").text("table");
        }
        return source.isList() ? "union" : "table";
    }

    private static String tableName(Clause source) {
        return (source.isObject() ? source.get("name") : source).text();
    }

    private static Clause members(Clause union) {
        return (union.isList() ? union : union.get("dataSources")).atLeast(1);
    }

    /** As in Druid, a table that does not exist is empty. */
    private static Relation table(String name, Environment environment) {
        return environment.table(name).map(Relation::of).orElseGet(() ->
                new Relation(new Plan.Values(List.of(DataType.LONG), List.of()), List.of(Relation.TIME)));
    }

    /** Columns are matched by name, and one that a member lacks is null there. */
    static Relation union(List<Relation> members) {
        Map<String, DataType> types = new LinkedHashMap<>();
        for (Relation member : members) {
            member.columns().forEach((name, column) -> types.merge(name, column.type(), DataType::wider));
        }
        List<Plan> inputs = new ArrayList<>();
        for (Relation member : members) {
            Map<String, Expr> own = member.columns();
            List<Expr> columns = new ArrayList<>();
            types.forEach((name, type) -> columns.add(Functions.cast(own.getOrDefault(name, Terms.NULL), type)));
            inputs.add(new Plan.Project(member.plan(), columns));
        }
        return new Relation(new Plan.UnionAll(inputs), List.copyOf(types.keySet()));
    }

    private static Relation inline(Clause source) {
        List<String> names = source.get("columnNames").required().map(Clause::text);
        List<Clause> declared = source.get("columnTypes").items();
        if (!declared.isEmpty() && declared.size() != names.size()) {
            throw source.get("columnTypes").invalid("It needs one type for each of [columnNames]");
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Clause row : source.get("rows").required().items()) {
            if (!(row.value() instanceof List<?> values) || values.size() != names.size()) {
                throw row.invalid("It needs one value for each of [columnNames]");
            }
            rows.add(new ArrayList<>(values));
        }
        Plan json = new Plan.Values(Collections.nCopies(names.size(), DataType.JSON), rows);
        List<Expr> columns = json.columns();
        List<Expr> typed = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            int column = i;
            DataType type = declared.isEmpty() || !declared.get(i).isPresent()
                    ? typeOfValues(rows.stream().map(row -> row.get(column))).orElse(DataType.STRING)
                    : declared.get(i).dataType();
            typed.add(Functions.cast(columns.get(i), type));
        }
        return new Relation(new Plan.Project(json, typed), names);
    }

    private static Optional<DataType> typeOfValues(Stream<?> values) {
        return values.filter(Objects::nonNull).map(value -> switch (value) {
            case Long _, Boolean _ -> DataType.LONG;
            case Double _ -> DataType.DOUBLE;
            case String _ -> DataType.STRING;
            case List<?> list -> DataType.arrayOf(typeOfValues(list.stream()).orElse(DataType.LONG));
            default -> DataType.JSON;
        }).reduce(DataType::wider);
    }

    private static Relation lookup(Clause name, Environment environment) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        name.parse(environment::lookupEntries).forEach((key, value) -> rows.add(Arrays.asList(key, value)));
        return new Relation(new Plan.Values(List.of(DataType.STRING, DataType.STRING), rows), List.of("k", "v"));
    }

    private static Relation unnest(Clause source, Environment environment) {
        Relation base = lower(source.get("base"), environment);
        Clause column = source.get("virtualColumn").required();
        Expr value = VirtualColumns.lower(column, environment.scopeOf(base));
        Expr list = value.type().hasElements() ? value : Functions.call("array", value);
        List<String> names = new ArrayList<>(base.names());
        names.add(VirtualColumns.nameOf(column));
        Relation unnested = new Relation(new Plan.Unnest(base.plan(), list, Terms.isMultiValue(list)), names);
        return filter(unnested, source.get("unnestFilter"), environment);
    }
}
