package dev.rowan.planner.optimize;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;

/** Rewrites a plan into one that gives the same rows sooner, with a fixed list of rules that each walk it once. */
public final class Optimizer {
    private Optimizer() {}

    /** The result has no distinct aggregates and no multi-value group keys, which the operators rely on. */
    public static Plan optimize(Plan plan, Catalog catalog) {
        Plan rewritten = FilterPushdown.apply(plan);
        rewritten = new JoinSides(catalog).apply(rewritten);
        rewritten = LimitPushdown.apply(rewritten);
        rewritten = ColumnPruning.apply(rewritten);
        return AggregateRewrites.apply(rewritten);
    }
}
