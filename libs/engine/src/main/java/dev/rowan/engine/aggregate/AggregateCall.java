package dev.rowan.engine.aggregate;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One aggregate of a plan. Made by {@code Aggregates.call}, which checks and converts the arguments.
 *
 * @param arguments expressions over the input; settings such as a sketch's size are literals
 * @param filter which rows count; {@link Expr.Literal#TRUE} for all
 */
public record AggregateCall(String function, List<Expr> arguments, boolean distinct, Expr filter, DataType type) {
    public AggregateCall {
        arguments = List.copyOf(arguments);
    }

    public AggregateCall asDistinct() {
        return new AggregateCall(function, arguments, true, filter, type);
    }

    public AggregateCall withFilter(Expr condition) {
        return new AggregateCall(function, arguments, distinct, condition, type);
    }

    /** This call with each argument and the filter replaced by an expression of the same type. */
    public AggregateCall replaceExpressions(UnaryOperator<Expr> replacement) {
        List<Expr> replaced = arguments.stream().map(replacement).toList();
        return new AggregateCall(function, replaced, distinct, replacement.apply(filter), type);
    }
}
