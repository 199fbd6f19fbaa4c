package dev.rowan.planner.sql.function;

import static dev.rowan.engine.function.Functions.call;
import static dev.rowan.planner.sql.function.Returns.COMPLEX;
import static dev.rowan.planner.sql.function.Returns.DOUBLE;
import static dev.rowan.planner.sql.function.Returns.FIRST;
import static dev.rowan.planner.sql.function.Returns.LONG;
import static dev.rowan.planner.sql.function.Returns.TEXT;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.type.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Every aggregate of Druid SQL, in terms of the engine's. */
public final class AggregateRoutines {
    /** Aggregates and window functions that Calcite itself must understand. */
    public static final List<String> STANDARD = List.of(
            "COUNT", "GROUPING", "GROUPING_ID", "ROW_NUMBER", "RANK", "DENSE_RANK", "PERCENT_RANK", "CUME_DIST",
            "NTILE", "LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE");
    /** These are given the row's time as a second argument, which the user does not write. */
    public static final Set<String> BY_ROW_TIME = Set.of("EARLIEST", "LATEST");

    private static final Map<String, Routine<Aggregation>> ALL = new AggregateRoutines().declareAll();

    private final Map<String, Routine<Aggregation>> routines = new TreeMap<>();

    private AggregateRoutines() {}

    /** By upper-case name. */
    public static Map<String, Routine<Aggregation>> all() {
        return ALL;
    }

    /** Druid's limits on a value's size in bytes are accepted and left unused: nothing is cut short. */
    private Map<String, Routine<Aggregation>> declareAll() {
        Function<Invocation, Aggregation> sameName =
                a -> new Aggregation(a.name().toLowerCase(Locale.ROOT), a.values());
        add("SUM(number)", types -> types.getFirst().stored().equals(DataType.LONG) ? SqlType.BIGINT : SqlType.DOUBLE,
                sameName);
        add("MIN|MAX|SINGLE_VALUE(any)", FIRST, sameName);
        add("AVG|VAR_POP|VAR_SAMP|STDDEV_POP|STDDEV_SAMP(number)", DOUBLE, sameName);
        add("VARIANCE(number)", DOUBLE, leading("var_samp", 1));
        add("STDDEV(number)", DOUBLE, leading("stddev_samp", 1));
        add("BIT_AND|BIT_OR|BIT_XOR(integer)", LONG, sameName);
        add("EARLIEST(any, [any], [any])", FIRST, a -> new Aggregation("first", List.of(picked(a, 3), a.get(1))));
        add("LATEST(any, [any], [any])", FIRST, a -> new Aggregation("last", List.of(picked(a, 3), a.get(1))));
        add("EARLIEST_BY(any, time, [integer])", FIRST, leading("first", 2));
        add("LATEST_BY(any, time, [integer])", FIRST, leading("last", 2));
        add("ANY_VALUE(any, [integer], [any])", FIRST, a -> new Aggregation("any", List.of(picked(a, 2))));
        add("ARRAY_AGG(any, [integer])", types -> types.getFirst().toArray(), AggregateRoutines::collected);
        add("ARRAY_CONCAT_AGG(any, [integer])", FIRST, leading("array_concat_agg", 1));
        add("STRING_AGG|LISTAGG(text, [text], [integer])", TEXT,
                AggregateRoutines::joined);
        add("MEDIAN(number)", DOUBLE, a -> new Aggregation("quantile", List.of(a.get(0), Expr.of(0.5))));
        add("APPROX_COUNT_DISTINCT|APPROX_COUNT_DISTINCT_BUILTIN(any)", LONG, a -> countDistinct(a.get(0)));
        add("APPROX_COUNT_DISTINCT_DS_HLL|APPROX_COUNT_DISTINCT_DS_HLL_UTF8(any, [integer], [text])", LONG,
                estimate("hll_sketch"));
        add("APPROX_COUNT_DISTINCT_DS_THETA(any, [integer])", LONG, estimate("theta_sketch"));
        add("DS_HLL(any, [integer], [text])", COMPLEX, leading("hll_sketch", 3));
        add("DS_THETA(any, [integer])", COMPLEX, leading("theta_sketch", 2));
        add("DS_QUANTILES_SKETCH(number, [integer])", COMPLEX, leading("quantiles_sketch", 2));
        add("APPROX_QUANTILE_DS(number, number, [integer])", DOUBLE,
                a -> quantile(a, a.size() > 2 ? List.of(a.get(0), a.get(2)) : List.of(a.get(0))));
        add("APPROX_QUANTILE(number, number, [integer])", DOUBLE, a -> quantile(a, List.of(a.get(0))));
        return Collections.unmodifiableMap(routines);
    }

    private void add(String declaration, Returns returns, Function<Invocation, Aggregation> lowering) {
        Routine.declare(declaration, returns, lowering).forEach(routine -> routines.put(routine.name(), routine));
    }

    private static Function<Invocation, Aggregation> leading(String function, int count) {
        return a -> new Aggregation(function, a.values().subList(0, Math.min(count, a.size())));
    }

    private static Function<Invocation, Aggregation> estimate(String function) {
        return a -> new Aggregation(function, a.values(), AggregateRoutines::estimateOf);
    }

    /** Estimates from values, or from stored sketches of any family that counts. */
    public static Aggregation countDistinct(Expr value) {
        String function = switch (value.type().parameter()) {
            case "HLLSketch" -> "hll_sketch";
            case "thetaSketch" -> "theta_sketch";
            default -> "hyper_unique";
        };
        return new Aggregation(function, List.of(value), AggregateRoutines::estimateOf);
    }

    /** The value, or only its first if it has several and {@code aggregateMultipleValues} is false. */
    private static Expr picked(Invocation a, int multipleValues) {
        boolean onlyFirst = a.getOr(multipleValues, Expr.Literal.TRUE).equals(Expr.Literal.FALSE);
        return onlyFirst && a.get(0).type().equals(DataType.MULTI_STRING)
                ? call("array_offset", a.get(0), Expr.of(0))
                : a.get(0);
    }

    /** Each value of a multi-value string is an element, and a row without any gives a null. */
    private static Aggregation collected(Invocation a) {
        return a.get(0).type().equals(DataType.MULTI_STRING)
                ? new Aggregation("array_concat_agg", List.of(call("mv_harmonize_nulls", a.get(0))))
                : new Aggregation("array_agg", List.of(a.get(0)));
    }

    private static Aggregation joined(Invocation a) {
        Expr separator = a.getOr(1, Expr.of(""));
        Expr text =
                a.get(0).type().equals(DataType.MULTI_STRING) ? call("array_to_string", a.get(0), separator) : a.get(0);
        return new Aggregation("string_agg", List.of(text, separator));
    }

    public static Expr estimateOf(Expr sketch) {
        return Functions.cast(call("sketch_estimate", sketch, Expr.Literal.TRUE), DataType.LONG);
    }

    private static Aggregation quantile(Invocation a, List<Expr> arguments) {
        if (!(a.get(1) instanceof Expr.Literal probability)) {
            throw RowanException.invalid("The probability of %s must be a literal", a.name());
        }
        return new Aggregation("quantiles_sketch", arguments, sketch -> call("sketch_quantile", sketch, probability));
    }
}
