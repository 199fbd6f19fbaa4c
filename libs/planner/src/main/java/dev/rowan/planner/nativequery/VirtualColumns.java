package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.DruidExpression;
import dev.rowan.planner.expression.Scope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query's virtual columns, which may use each other in any order. */
final class VirtualColumns {
    private final Map<String, Clause> specs = new LinkedHashMap<>();
    private final Map<String, Expr> lowered = new HashMap<>();
    private final Set<String> underWay = new HashSet<>();
    private final Scope scope;

    VirtualColumns(Clause list, Scope base) {
        for (Clause spec : list.items()) {
            String name = nameOf(spec);
            if (name.isEmpty() || name.equals(Relation.TIME) || specs.put(name, spec) != null) {
                throw spec.invalid("The name [" + name + "] is empty, reserved or used twice");
            }
        }
        scope = base.with(this::find);
        // One that nothing uses is checked all the same.
        specs.keySet().forEach(this::find);
    }

    /** The base scope, with these columns in front. */
    Scope scope() {
        return scope;
    }

    Set<String> names() {
        return specs.keySet();
    }

    private @Nullable Expr find(String name) {
        Clause spec = specs.get(name);
        if (spec == null || lowered.containsKey(name)) {
            return lowered.get(name);
        }
        if (!underWay.add(name)) {
            throw spec.invalid("Virtual column [" + name + "] depends on itself");
        }
        if (underWay.size() > Functions.MAX_DEPTH / 4) {
            throw spec.invalid("More than " + Functions.MAX_DEPTH / 4 + " virtual columns each use a later one");
        }
        Expr column = lower(spec, scope);
        underWay.remove(name);
        lowered.put(name, column);
        return column;
    }

    static String nameOf(Clause spec) {
        return spec.get("name", "outputName").text();
    }

    static Expr lower(Clause spec, Scope scope) {
        return spec.blame(() -> switch (spec.type()) {
            case "expression" -> expression(spec, scope);
            case "nested-field" -> nestedField(spec, scope);
            case "mv-filtered" -> Dimension.keepingListed(spec, spec.get("isAllowList"), scope).key();
            case "mv-regex-filtered" -> Dimension.keepingMatches(spec, scope).key();
            case "mv-prefix-filtered" -> Dimension.keepingPrefixed(spec, scope).key();
            case "fallback" -> spec.get("columns").map(column -> Dimension.of(column, scope).key()).stream()
                    .filter(column -> !column.equals(Terms.NULL))
                    .findFirst()
                    .orElse(Terms.NULL);
            default -> throw spec.unknownType("virtual column");
        });
    }

    /** As in Druid, the expression's own type wins, and {@code outputType} settles only what that leaves open. */
    private static Expr expression(Clause spec, Scope scope) {
        DruidExpression parsed = spec.get("expression").parse(DruidExpression::parse);
        // Lowering the columns that it uses first keeps their nesting off the stack while it is bound.
        parsed.columns().forEach(scope::column);
        Expr value = spec.get("expression").blame(() -> parsed.bind(scope));
        if (!spec.get("outputType").isPresent()) {
            return value;
        }
        DataType wanted = spec.get("outputType").dataType();
        boolean isArray = value.type().kind() == DataType.Kind.ARRAY;
        if (isArray && wanted.equals(DataType.STRING)) {
            return Functions.call("array_to_mv", value);
        }
        // What Druid types row by row, such as a JSON value, is a string or JSON here until its type is given.
        boolean untyped = value.type().equals(DataType.STRING) || value.type().equals(DataType.JSON);
        boolean open = value.equals(Terms.NULL)
                || (untyped && wanted.isNumeric())
                || (!isArray && wanted.kind() == DataType.Kind.ARRAY);
        return open ? Functions.cast(value, wanted) : value;
    }

    private static Expr nestedField(Clause spec, Scope scope) {
        Expr json = scope.column(spec.get("columnName").text());
        Expr path = Expr.of(path(spec));
        DataType type = spec.get("expectedType").isPresent() ? spec.get("expectedType").dataType() : DataType.STRING;
        if (type.equals(DataType.arrayOf(DataType.JSON))) {
            return Functions.call("json_query_array", json, path);
        }
        return spec.get("processFromRaw").flag(false) || type.equals(DataType.JSON)
                ? Functions.call("json_query", json, path)
                : Functions.call("json_value", json, path, Expr.of(type.toString()));
    }

    private static String path(Clause spec) {
        if (spec.get("pathParts").isPresent()) {
            return "$" + String.join("", spec.get("pathParts").map(part -> switch (part.type()) {
                case "field" -> "['" + part.get("field").text() + "']";
                case "arrayElement" -> "[" + part.get("index").whole() + "]";
                default -> throw part.unknownType("path part");
            }));
        }
        String path = spec.get("path").text();
        if (!spec.get("useJqSyntax").flag(false)) {
            return path;
        }
        // jq writes .a."b c"[0] or .["b c"] for what JSONPath writes as $.a['b c'][0].
        String bracketed = path.replaceAll("\\.?\\[\"([^\"]*+)\"]|\\.\"([^\"]*+)\"", "['$1$2']").replace(".[", "[");
        return bracketed.equals(".") ? "$" : "$" + bracketed;
    }
}
