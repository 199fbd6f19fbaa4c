package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.aggregate.collect.FoldAggregate;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.Lambdas;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.expression.DruidExpression;
import dev.rowan.planner.expression.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lowers Druid's aggregators, for queries and for rollup. */
public final class Aggregators {
    private static final List<String> VALUE_TYPES = List.of("long", "double", "float", "string");

    private Aggregators() {}

    public static Aggregator lower(Clause aggregator, Scope scope) {
        return aggregator.blame(() -> switch (aggregator.type()) {
            case "count" -> plain(aggregator, Aggregates.call("count"));
            case "longSum", "longMin", "longMax", "doubleSum", "doubleMin", "doubleMax",
                    "floatSum", "floatMin", "floatMax" -> arithmetic(aggregator, scope);
            case "longFirst", "longLast", "longAny", "doubleFirst", "doubleLast", "doubleAny",
                    "floatFirst", "floatLast", "floatAny", "stringFirst", "stringLast", "stringAny",
                    "stringFirstFold", "stringLastFold" -> pick(aggregator, scope);
            case "doubleMean" -> plain(aggregator, Aggregates.call("avg", number(aggregator, scope)));
            case "variance" -> {
                boolean population = aggregator.get("estimator").oneOf("sample", "population").equals("population");
                String function = population ? "var_pop" : "var_samp";
                yield plain(aggregator, Aggregates.call(function, number(aggregator, scope)));
            }
            case "singleValue" -> plain(aggregator, Aggregates.call("single_value", field(aggregator, scope)));
            case "filtered" -> filtered(aggregator, scope);
            case "expression" -> fold(aggregator, scope);
            case "grouping" -> throw aggregator.invalid("The [grouping] aggregator works only in a groupBy query");
            default -> SketchAggregators.lower(aggregator, scope);
        });
    }

    /** The JSON of the aggregator that merges what this one stored in a column of its name. */
    public static Map<String, Object> combining(Clause aggregator) {
        Map<String, Object> combining = new LinkedHashMap<>();
        String type = aggregator.type();
        if (type.equals("filtered")) {
            combining.putAll(combining(aggregator.get("aggregator")));
        } else {
            combining.put("type", switch (type) {
                case "count" -> "longSum";
                case "HLLSketchBuild" -> "HLLSketchMerge";
                case "cardinality" -> "hyperUnique";
                case "approxHistogram" -> "approxHistogramFold";
                case "doubleMean", "variance", "singleValue", "expression", "grouping" -> throw aggregator.invalid(
                        "The [" + type + "] aggregator works only in queries, as its results cannot be merged");
                default -> type;
            });
            for (String setting : List.of("maxStringBytes", "lgK", "tgtHllType", "round", "size", "k")) {
                Object value = aggregator.get(setting).value();
                if (value != null) {
                    combining.put(setting, value);
                }
            }
        }
        combining.put("name", name(aggregator));
        combining.put("fieldName", name(aggregator));
        return combining;
    }

    static String name(Clause aggregator) {
        boolean inherited = aggregator.type().equals("filtered") && aggregator.get("name").text("").isEmpty();
        return inherited ? name(aggregator.get("aggregator")) : aggregator.get("name").text();
    }

    static Aggregator plain(Clause aggregator, AggregateCall call) {
        return Aggregator.plain(name(aggregator), call);
    }

    private static Expr field(Clause aggregator, Scope scope) {
        return scope.column(aggregator.get("fieldName").text());
    }

    private static Expr number(Clause aggregator, Scope scope) {
        Expr field = field(aggregator, scope);
        if (Terms.isMultiValue(field)) {
            throw aggregator.get("fieldName").invalid("The column has several values in a row. Unnest it first");
        }
        return asNumber(field, DataType.DOUBLE);
    }

    /** As in Druid, an array is no number, even if it has just one element. */
    private static Expr asNumber(Expr value, DataType type) {
        return value.type().kind() == DataType.Kind.ARRAY ? Expr.nullOf(type) : Functions.cast(value, type);
    }

    /** LONG for {@code longSum}. */
    private static DataType valueType(Clause aggregator) {
        return DataType.parse(VALUE_TYPES.stream().filter(aggregator.type()::startsWith).findFirst().orElseThrow());
    }

    /** {@code sum} for {@code longSum}. */
    private static String function(Clause aggregator) {
        String rest = aggregator.type().substring(valueType(aggregator).toString().length());
        return rest.replace("Fold", "").toLowerCase(Locale.ROOT);
    }

    private static Aggregator arithmetic(Clause aggregator, Scope scope) {
        Clause expression = aggregator.get("expression");
        if (expression.isPresent() == aggregator.get("fieldName").isPresent()) {
            throw aggregator.invalid("It needs either [fieldName] or [expression]");
        }
        Expr input = expression.isPresent() ? expression.expression(scope) : field(aggregator, scope);
        DataType type = valueType(aggregator);
        String function = function(aggregator);
        Expr value = Terms.isMultiValue(input) ? reduceValues(input, function, type) : asNumber(input, type);
        return plain(aggregator, Aggregates.call(function, value)).storing(result -> Functions.cast(result, type));
    }

    /** Every value of a multi-value row counts, so they are first reduced to one. */
    private static Expr reduceValues(Expr values, String function, DataType type) {
        Function<List<Expr.Variable>, Expr> step = variables -> {
            Expr next = Functions.cast(variables.getFirst(), type);
            Expr sofar = variables.getLast();
            return function.equals("sum")
                    ? call("coalesce", call("+", sofar, next), sofar, next)
                    : call(function.equals("min") ? "least" : "greatest", sofar, next);
        };
        Expr reduced = Lambdas.call("fold", List.of("value", "sofar"), step, List.of(values, Expr.nullOf(type)));
        return Functions.cast(reduced, type);
    }

    private static Aggregator pick(Clause aggregator, Scope scope) {
        DataType type = valueType(aggregator);
        Expr field = field(aggregator, scope);
        Expr value = type.isNumeric() ? asNumber(field, type) : Terms.text(field);
        String function = function(aggregator);
        Aggregator picked = plain(aggregator, function.equals("any")
                ? Aggregates.call(function, value)
                : Aggregates.call(function, value, eventTime(aggregator, scope)));
        Clause maxBytes = aggregator.get("maxStringBytes");
        if (type.isNumeric() || !maxBytes.isPresent()) {
            return picked;
        }
        Expr limit = Expr.of(maxBytes.wholeFrom(0));
        return picked.storing(result -> call("utf8_prefix", result, limit));
    }

    private static Expr eventTime(Clause aggregator, Scope scope) {
        Expr time = Functions.cast(scope.column(aggregator.get("timeColumn").text(Field.TIME.name())), DataType.LONG);
        // Segments that were loaded without rollup lack the hidden column.
        return scope.companion(Field.eventTimeOf(aggregator.get("fieldName").text()).name())
                .map(stored -> call("coalesce", stored, time))
                .orElse(time);
    }

    private static Aggregator filtered(Clause aggregator, Scope scope) {
        Aggregator inner = lower(aggregator.get("aggregator"), scope);
        Expr filter = Terms.both(inner.call().filter(), Filters.lower(aggregator.get("filter").required(), scope));
        return new Aggregator(name(aggregator), inner.call().withFilter(filter), inner.storer(), inner.finalizer(),
                inner.compare());
    }

    private static Aggregator fold(Clause aggregator, Scope scope) {
        String accumulator = aggregator.get("accumulatorIdentifier").text("__acc");
        Clause fold = aggregator.get("fold");
        // The fold's own text says which columns it reads, so [fields] adds nothing.
        List<String> fields = new ArrayList<>(fold.parse(DruidExpression::parse).columns());
        fields.remove(accumulator);
        Clause combine = aggregator.get("combine");
        if (!combine.isPresent() && fields.size() != 1) {
            throw combine.invalid("It is required unless [fold] reads exactly one column");
        }
        Scope constants = scope.with(_ -> Terms.NULL);
        List<String> foldNames = Stream.concat(Stream.of(accumulator), fields.stream()).toList();
        List<String> combineNames = combine.isPresent() ? List.of(accumulator, name(aggregator)) : foldNames;
        AggregateCall call = FoldAggregate.call(
                fields.stream().map(scope::column).toList(),
                aggregator.get("initialValue").expression(constants),
                aggregator.get("initialCombineValue", "initialValue").expression(constants),
                aggregator.get("isNullUnlessAggregated").flag(true),
                values -> foldRow(fold, accumulator, constants.with(foldNames, values)),
                values -> aggregator.get("combine", "fold").expression(constants.with(combineNames, values)));
        Clause finalize = aggregator.get("finalize");
        return plain(aggregator, call).comparing(aggregator.get("compare")).finalizing(result ->
                finalize.isPresent() ? finalize.expression(constants.with(List.of("o"), List.of(result))) : result);
    }

    /** Folds in each value of a multi-value column in turn, unless the expression takes the column as a list. */
    private static Expr foldRow(Clause fold, String accumulator, Scope scope) {
        List<String> mapped = fold.parse(DruidExpression::parse).mappedColumns(scope);
        if (mapped.isEmpty()) {
            return fold.expression(scope);
        }
        List<String> names = Stream.concat(mapped.stream(), Stream.of(accumulator)).toList();
        List<Expr> arguments = new ArrayList<>();
        mapped.forEach(name -> arguments.add(call("mv_harmonize_nulls", scope.column(name))));
        arguments.add(scope.column(accumulator));
        return Lambdas.call("cartesian_fold", Terms.variableNames(names),
                values -> fold.expression(scope.with(names, values)), arguments);
    }
}
