package dev.rowan.planner.optimize;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plan.JoinKind;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentList;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Makes the smaller side of each join the right one, which is held in memory and sent to the segment nodes. */
final class JoinSides {
    /** Holding this many rows costs too little to be worth changing the order in which the query's rows come. */
    private static final double SMALL_ROWS = 10_000;
    private static final double KEPT_BY_FILTER = 0.25;
    private static final double GROUPS_PER_ROW = 0.1;
    private static final double ELEMENTS_PER_LIST = 4;

    private final Catalog catalog;

    JoinSides(Catalog catalog) {
        this.catalog = catalog;
    }

    Plan apply(Plan plan) {
        Plan rewritten = Plans.replaceInputs(plan, this::apply);
        if (rewritten instanceof Plan.Join join && rows(join.right()) > Math.max(SMALL_ROWS, rows(join.left()))) {
            return switch (join.kind()) {
                case INNER, FULL -> swap(join, join.kind());
                case LEFT -> swap(join, JoinKind.RIGHT);
                case RIGHT -> swap(join, JoinKind.LEFT);
                case SEMI, ANTI -> join;
            };
        }
        return rewritten;
    }

    private static Plan swap(Plan.Join join, JoinKind kind) {
        int leftWidth = join.left().types().size();
        int rightWidth = join.right().types().size();
        List<Expr> moved = new ArrayList<>();
        for (DataType type : join.types()) {
            moved.add(new Expr.Column((moved.size() + rightWidth) % (leftWidth + rightWidth), type));
        }
        List<Plan.JoinKey> keys = join.keys().stream()
                .map(key -> new Plan.JoinKey(key.right(), key.left(), key.nullsMatch()))
                .toList();
        Expr condition = Inlining.inline(join.condition(), moved);
        return new Plan.Project(new Plan.Join(kind, join.right(), join.left(), keys, condition), moved);
    }

    private double rows(Plan plan) {
        return switch (plan) {
            // Its size is unknown. No comparison with NaN holds, so the join stays as it was written.
            case Plan.Scan scan when scan.external() -> Double.NaN;
            case Plan.Scan scan -> storedRows(scan) * (scan.filter().conjuncts().isEmpty() ? 1 : KEPT_BY_FILTER);
            case Plan.Values values -> values.rows().size();
            // Nothing is known of it, so it stays where the planner put it unless the other side is large.
            case Plan.Input _ -> SMALL_ROWS;
            case Plan.Filter filter -> rows(filter.input()) * KEPT_BY_FILTER;
            case Plan.Project project -> rows(project.input());
            case Plan.Window window -> rows(window.input());
            case Plan.Expand expand -> rows(expand.input()) * expand.projections().size();
            case Plan.Unnest unnest -> rows(unnest.input()) * ELEMENTS_PER_LIST;
            case Plan.Aggregate aggregate -> aggregate.keys().isEmpty() ? 1 : rows(aggregate.input()) * GROUPS_PER_ROW;
            case Plan.Sort sort -> Math.min(rows(sort.input()), (double) sort.limit());
            case Plan.Limit limit -> Math.min(rows(limit.input()), (double) limit.limit());
            case Plan.UnionAll union -> union.inputs().stream().mapToDouble(this::rows).sum();
            case Plan.Join join when join.kind() == JoinKind.SEMI || join.kind() == JoinKind.ANTI -> rows(join.left());
            case Plan.Join join when join.keys().isEmpty() -> rows(join.left()) * rows(join.right());
            case Plan.Join join -> Math.max(rows(join.left()), rows(join.right()));
        };
    }

    private double storedRows(Plan.Scan scan) {
        List<SegmentRef> segments = catalog.table(scan.table()).map(Table::segments).orElse(List.of());
        return (double) SegmentList.of(segments).rows();
    }
}
