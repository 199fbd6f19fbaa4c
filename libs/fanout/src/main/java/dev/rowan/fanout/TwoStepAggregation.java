package dev.rowan.fanout;

import dev.rowan.engine.aggregate.StateMerge;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import java.util.List;

/** An aggregation as partial steps over any division of its input, and one step that merges their states. */
public final class TwoStepAggregation {
    private TwoStepAggregation() {}

    /** For an aggregation that reads rows, not states. */
    public static Plan.Aggregate partial(Plan.Aggregate whole, Plan rows) {
        return new Plan.Aggregate(rows, whole.keys(), whole.calls(), Plan.Step.PARTIAL);
    }

    /** Gives what the whole aggregation would have, which is states again if that is itself partial. */
    public static Plan.Aggregate merge(Plan.Aggregate whole, Plan states) {
        List<Expr> keys = states.columns().subList(0, whole.keys().size());
        return whole.step() == Plan.Step.PARTIAL
                ? new Plan.Aggregate(states, keys, StateMerge.of(whole.calls(), keys.size()), Plan.Step.PARTIAL)
                : new Plan.Aggregate(states, keys, whole.calls(), Plan.Step.FINAL);
    }
}
