package dev.rowan.planner.nativequery;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import java.util.function.UnaryOperator;

/**
 * A lowered aggregator.
 *
 * @param storer turns the call's result into the value that rollup stores and post-aggregators read
 * @param finalizer turns that value into the one that a query shows, such as a sketch's estimate
 * @param compare the expression that orders the stored values, which may be absent
 */
public record Aggregator(
        String name, AggregateCall call, UnaryOperator<Expr> storer, UnaryOperator<Expr> finalizer, Clause compare) {
    public Aggregator(String name, AggregateCall call, UnaryOperator<Expr> storer, UnaryOperator<Expr> finalizer) {
        this(name, call, storer, finalizer, Clause.of(null, ""));
    }

    static Aggregator plain(String name, AggregateCall call) {
        return new Aggregator(name, call, UnaryOperator.identity(), UnaryOperator.identity());
    }

    Aggregator storing(UnaryOperator<Expr> conversion) {
        return new Aggregator(name, call, conversion, finalizer, compare);
    }

    Aggregator finalizing(UnaryOperator<Expr> conversion) {
        return new Aggregator(name, call, storer, conversion, compare);
    }

    Aggregator comparing(Clause comparison) {
        return new Aggregator(name, call, storer, finalizer, comparison);
    }
}
