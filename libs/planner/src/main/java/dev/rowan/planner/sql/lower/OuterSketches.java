package dev.rowan.planner.sql.lower;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.function.AggregateRoutines;
import java.util.ArrayList;
import java.util.List;

/** The context key {@code sqlFinalizeOuterSketches}, which shows an aggregated sketch as its estimate or count. */
public final class OuterSketches {
    private OuterSketches() {}

    /** As in Druid, the numbers come as text, and a sketch that a function made or a table holds stays a sketch. */
    public static Plan finalized(Plan plan) {
        List<Expr> shown = new ArrayList<>();
        for (Expr column : plan.columns()) {
            boolean ends = column.type().kind() == DataType.Kind.SKETCH && isAggregated(plan, shown.size());
            shown.add(ends ? Functions.cast(number(column), DataType.STRING) : column);
        }
        return new Plan.Project(plan, shown);
    }

    private static Expr number(Expr sketch) {
        return switch (sketch.type().parameter()) {
            case "HLLSketch" -> AggregateRoutines.estimateOf(sketch);
            case "thetaSketch" -> Functions.call("sketch_estimate", sketch);
            default -> Functions.call("sketch_count", sketch);
        };
    }

    private static boolean isAggregated(Plan plan, int column) {
        return switch (plan) {
            case Plan.Aggregate aggregate -> column >= aggregate.keys().size();
            case Plan.Project project -> project.expressions().get(column) instanceof Expr.Column source
                    && isAggregated(project.input(), source.index());
            case Plan.Filter _, Plan.Sort _, Plan.Limit _, Plan.UnionAll _ ->
                    isAggregated(Plans.inputs(plan).getFirst(), column);
            default -> false;
        };
    }
}
