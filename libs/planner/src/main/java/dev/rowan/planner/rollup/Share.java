package dev.rowan.planner.rollup;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.planner.optimize.AggregateRewrites;
import java.util.List;

/**
 * How some rows, raw or stored, add to an aggregation. Each call has the state and the result of the aggregation's own.
 *
 * @param groupFilter which rows make groups and add to the plain calls. A DISTINCT call has only its own filter
 */
record Share(Plan rows, Expr groupFilter, List<Expr> keys, List<AggregateCall> calls) {
    /** Raw rows that have the columns of the aggregation's own input. */
    static Share of(Plan rows, Plan.Aggregate aggregate) {
        return new Share(rows, Expr.Literal.TRUE, aggregate.keys(), aggregate.calls());
    }

    Plan.Aggregate plainCalls(Plan.Step step) {
        List<AggregateCall> plain = calls.stream().filter(call -> !call.distinct()).toList();
        return AggregateRewrites.unnestKeys(new Plan.Aggregate(new Plan.Filter(rows, groupFilter), keys, plain, step));
    }
}
