package dev.rowan.planner.sql.lower;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;

/** Refuses a plan that is too deep for recursive code, or that has grown far beyond the text that it came from. */
public final class PlanSize {
    private static final int MAX_DEPTH = 600;
    /** Some rewrites read a plan twice, so nesting them doubles its size each time. */
    private static final int MAX_OPERATORS = 20_000;

    private PlanSize() {}

    public static Plan checked(Plan plan) {
        count(plan, 1, 0);
        return plan;
    }

    private static int count(Plan plan, int depth, int counted) {
        if (depth > MAX_DEPTH || counted >= MAX_OPERATORS) {
            throw RowanException.invalid(
                    "The query expands to more than %d operators, or more than %d in a row", MAX_OPERATORS, MAX_DEPTH);
        }
        int total = counted + 1;
        for (Plan input : Plans.inputs(plan)) {
            total = count(input, depth + 1, total);
        }
        return total;
    }
}
