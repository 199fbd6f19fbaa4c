package dev.rowan.planner.optimize;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.List;

/** Turns a limit over a sort into a top-N, and moves both below projections and into unions. */
final class LimitPushdown {
    private LimitPushdown() {}

    static Plan apply(Plan plan) {
        Plan rewritten = Plans.replaceInputs(plan, LimitPushdown::apply);
        if (rewritten instanceof Plan.Limit limit) {
            return limit(limit);
        }
        return rewritten instanceof Plan.Sort sort ? sort(sort) : rewritten;
    }

    private static Plan limit(Plan.Limit limit) {
        Plan input = limit.input();
        if (limit.limit() == 0) {
            return new Plan.Values(input.types(), List.of());
        }
        if (limit.limit() == Plan.NO_LIMIT) {
            return limit.offset() == 0 ? input : limit;
        }
        long rowsRead = Plans.rowsRead(limit);
        if (input instanceof Plan.Project project) {
            return new Plan.Project(limit(over(project.input(), limit)), project.expressions());
        }
        if (input instanceof Plan.Sort sort) {
            Plan top = sort(new Plan.Sort(sort.input(), sort.keys(), Math.min(sort.limit(), rowsRead)));
            return limit.offset() == 0 ? top : over(top, limit);
        }
        if (input instanceof Plan.UnionAll) {
            return over(Plans.replaceInputs(input, branch -> limit(new Plan.Limit(branch, 0, rowsRead))), limit);
        }
        if (input instanceof Plan.Limit below && below.offset() == 0 && limit.offset() == 0) {
            return new Plan.Limit(below.input(), 0, Math.min(below.limit(), limit.limit()));
        }
        return limit;
    }

    private static Plan.Limit over(Plan input, Plan.Limit limit) {
        return new Plan.Limit(input, limit.offset(), limit.limit());
    }

    private static Plan sort(Plan.Sort sort) {
        if (sort.keys().isEmpty() || sort.limit() == 0) {
            return limit(new Plan.Limit(sort.input(), 0, sort.limit()));
        }
        if (sort.limit() == Plan.NO_LIMIT || !(sort.input() instanceof Plan.Project project)) {
            return sort;
        }
        // Below the projection, its expressions are computed for the winners only.
        List<SortKey> keys = new ArrayList<>();
        for (SortKey key : sort.keys()) {
            if (!(project.expressions().get(key.column()) instanceof Expr.Column column)) {
                return sort;
            }
            keys.add(new SortKey(column.index(), key.descending(), key.nullsFirst()));
        }
        return new Plan.Project(sort(new Plan.Sort(project.input(), keys, sort.limit())), project.expressions());
    }
}
