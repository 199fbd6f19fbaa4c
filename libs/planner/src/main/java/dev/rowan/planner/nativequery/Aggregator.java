package dev.rowan.planner.nativequery;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import java.util.function.UnaryOperator;

/**
 * A lowered aggregator.
 *
 * @param storer turns the call's result into the value that rollup stores and post-aggregators read
 * @param finalizer turns that value into the one that a query shows, such as a sketch's estimate
 */
public record Aggregator(String name, AggregateCall call, UnaryOperator<Expr> storer, UnaryOperator<Expr> finalizer) {
    static Aggregator plain(String name, AggregateCall call) {
        return new Aggregator(name, call, UnaryOperator.identity(), UnaryOperator.identity());
    }

    Aggregator storing(UnaryOperator<Expr> conversion) {
        return new Aggregator(name, call, conversion, finalizer);
    }

    Aggregator finalizing(UnaryOperator<Expr> conversion) {
        return new Aggregator(name, call, storer, conversion);
    }
}
