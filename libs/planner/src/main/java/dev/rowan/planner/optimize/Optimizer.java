package dev.rowan.planner.optimize;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;

/** Rewrites a plan into one that gives the same rows sooner. */
public final class Optimizer {
    private Optimizer() {}

    public static Plan optimize(Plan plan, Catalog catalog) {
        return plan;
    }
}
