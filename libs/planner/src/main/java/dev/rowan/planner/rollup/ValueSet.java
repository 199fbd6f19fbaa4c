package dev.rowan.planner.rollup;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.planner.optimize.AggregateRewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The distinct combinations of some expressions among the rows that meet a filter: the state of a DISTINCT call. */
record ValueSet(List<Expr> values, Expr filter) {
    static ValueSet of(AggregateCall call) {
        return new ValueSet(call.arguments().stream().filter(ValueSet::isValue).distinct().toList(), call.filter());
    }

    /** The other arguments are settings. */
    static boolean isValue(Expr argument) {
        return !(argument instanceof Expr.Literal || argument instanceof Expr.Lambda);
    }

    /** The keys and then the values, once for each combination. */
    Plan groups(Plan rows, List<Expr> keys) {
        List<Expr> all = Stream.concat(keys.stream(), values.stream()).toList();
        Plan kept = filter.conjuncts().isEmpty() ? rows : new Plan.Filter(rows, filter);
        // A grouping without keys would give a row even for no input.
        return all.isEmpty()
                ? new Plan.Project(new Plan.Limit(kept, 0, 1), List.of())
                : AggregateRewrites.unnestKeys(new Plan.Aggregate(kept, all, List.of()));
    }

    /** The call with its values read from these columns, which follow the order of this set's. */
    AggregateCall over(AggregateCall call, List<Expr> columns, boolean distinct, Expr condition) {
        List<Expr> arguments = new ArrayList<>(call.arguments());
        arguments.replaceAll(argument -> isValue(argument) ? columns.get(values.indexOf(argument)) : argument);
        return new AggregateCall(call.function(), arguments, distinct, condition, call.type());
    }
}
