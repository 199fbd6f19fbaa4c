package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.Lambdas;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Small pieces of expressions that filters, dimensions and aggregators share. */
public final class Terms {
    static final Expr NULL = Expr.nullOf(DataType.STRING);

    private Terms() {}

    static boolean isMultiValue(Expr value) {
        return value.type().equals(DataType.MULTI_STRING);
    }

    /** The value as a string, or as several where it has several. */
    static Expr text(Expr value) {
        return isMultiValue(value) ? value : Functions.cast(value, DataType.STRING);
    }

    static Expr list(DataType element, List<? extends @Nullable Object> values) {
        return new Expr.Literal(values, DataType.arrayOf(element));
    }

    /** The non-null strings of a JSON list, as an array literal. */
    static Expr strings(Clause values) {
        return list(DataType.STRING, values.items().stream().filter(Clause::isPresent).map(Clause::text).toList());
    }

    static Expr when(Expr condition, Expr value, Expr otherwise) {
        return call("case_searched", condition, value, otherwise);
    }

    /** A test that no value passes. Like any comparison it is unknown for null, which matters under a NOT. */
    static Expr never(Expr value) {
        return call("&&", call("isnull", value), Expr.nullOf(DataType.LONG));
    }

    /** Applies a function of one string to each of a row's values. A row without any counts as one null. */
    static Expr eachValue(Expr value, UnaryOperator<Expr> function) {
        return overValues("mv_map", value, function);
    }

    /** Whether one of a row's values passes the whole test, which may look at it several times. */
    static Expr anyValue(Expr value, UnaryOperator<Expr> test) {
        return overValues("mv_any", value, test);
    }

    /** Names that no query can write, for one value of each of these columns. */
    static List<String> variableNames(List<String> columns) {
        return columns.stream().map(column -> "$ each of " + column).toList();
    }

    private static Expr overValues(String function, Expr value, UnaryOperator<Expr> body) {
        return isMultiValue(value)
                ? Lambdas.call(function, List.of("$ each"), names -> body.apply(names.getFirst()), List.of(value))
                : body.apply(value);
    }

    /** Whether a time is in any of the condensed intervals. */
    public static Expr within(Expr time, List<Interval> intervals) {
        List<Expr> ranges = new ArrayList<>();
        for (Interval interval : intervals) {
            Expr from = call(">=", time, Expr.of(interval.start()));
            ranges.add(call("&&", from, call("<", time, Expr.of(interval.end()))));
        }
        return Functions.or(ranges);
    }

    /** Both conditions, leaving out one that is always true. */
    static Expr both(Expr first, Expr second) {
        if (first.equals(Expr.Literal.TRUE) || second.equals(Expr.Literal.TRUE)) {
            return first.equals(Expr.Literal.TRUE) ? second : first;
        }
        return call("&&", first, second);
    }
}
