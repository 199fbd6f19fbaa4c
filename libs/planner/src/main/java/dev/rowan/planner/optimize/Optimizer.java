package dev.rowan.planner.optimize;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.planner.rollup.RollupCatalog;
import dev.rowan.planner.rollup.RollupScans;

/** Rewrites a plan into one that gives the same rows sooner, with a fixed list of rules that each walk it once. */
public final class Optimizer {
    private Optimizer() {}

    /** The result has no distinct aggregates and no multi-value group keys, which the operators rely on. */
    public static Plan optimize(Plan plan, Catalog catalog) {
        return optimize(plan, catalog, true);
    }

    /** @param routes whether an aggregation of a table may be answered from the table's views */
    public static Plan optimize(Plan plan, Catalog catalog, boolean routes) {
        Plan simple = arrange(plan, catalog);
        return AggregateRewrites.apply(RollupCatalog.behind(catalog)
                .flatMap(rollups -> RollupScans.rewrite(simple, rollups, routes))
                .map(stored -> arrange(stored, catalog))
                .orElse(simple));
    }

    /** Only the rules that keep each aggregation whole, and that do not depend on the size of any table. */
    public static Plan simplify(Plan plan) {
        return ColumnPruning.apply(FilterPushdown.apply(plan));
    }

    private static Plan arrange(Plan plan, Catalog catalog) {
        Plan rewritten = FilterPushdown.apply(plan);
        rewritten = new JoinSides(catalog).apply(rewritten);
        rewritten = LimitPushdown.apply(rewritten);
        return ColumnPruning.apply(rewritten);
    }
}
