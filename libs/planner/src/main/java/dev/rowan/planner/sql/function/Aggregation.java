package dev.rowan.planner.sql.function;

import dev.rowan.engine.expr.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An SQL aggregate, as one of the engine's.
 *
 * @param finish makes SQL's result from the engine's, as an estimate is made from a sketch
 */
public record Aggregation(String function, List<Expr> arguments, UnaryOperator<Expr> finish) {
    public Aggregation(String function, List<Expr> arguments) {
        this(function, arguments, UnaryOperator.identity());
    }
}
