package dev.rowan.planner.sql.lower;

import com.google.common.base.CaseFormat;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which columns of a write's query are metrics, and keeps what is needed to aggregate them further. */
public final class RollupColumns {
    private static final Set<String> MERGEABLE = Set.of("count", "sum", "min", "max", "first", "last");
    private static final Map<String, String> SKETCH_MERGERS = Map.of("HLLSketch", "HLLSketchMerge");

    /** The names that a native aggregator has for the arguments after a sketch's input. */
    private static final Map<String, List<String>> SKETCH_SETTINGS = Map.of(
            "hll_sketch", List.of("lgK", "tgtHllType"),
            "theta_sketch", List.of("size"),
            "quantiles_sketch", List.of("k"),
            "kll_sketch", List.of("k"));

    private RollupColumns() {}

    /** The column of a step that does more than pass it on. */
    private record Origin(Plan plan, int column) {
        static Origin of(Plan plan, int column) {
            if (plan instanceof Plan.Project project) {
                return project.expressions().get(column) instanceof Expr.Column source
                        ? of(project.input(), source.index())
                        : new Origin(plan, column);
            }
            return keepsColumns(plan) ? of(Plans.inputs(plan).getFirst(), column) : new Origin(plan, column);
        }

        Optional<AggregateCall> call() {
            return plan instanceof Plan.Aggregate grouped && column >= grouped.keys().size()
                    ? Optional.of(grouped.calls().get(column - grouped.keys().size()))
                    : Optional.empty();
        }
    }

    private static boolean keepsColumns(Plan plan) {
        return plan instanceof Plan.Filter || plan instanceof Plan.Sort || plan instanceof Plan.Limit;
    }

    public static boolean isGrouped(Plan plan) {
        return (plan instanceof Plan.Project || keepsColumns(plan))
                ? isGrouped(Plans.inputs(plan).getFirst())
                : plan instanceof Plan.Aggregate;
    }

    /** The plan with each selected estimate of distinct values replaced by its sketch. */
    public static Plan unfinalized(Plan plan) {
        Plan rows = plan;
        List<Expr> columns = new ArrayList<>(plan.columns());
        for (int column = 0; column < columns.size(); column++) {
            Origin origin = Origin.of(rows, column);
            if (origin.plan() instanceof Plan.Project project
                    && sketchOf(project.expressions().get(origin.column())) instanceof Expr.Column sketch
                    && Origin.of(project.input(), sketch.index()).call().isPresent()) {
                rows = widen(rows, project, new Plan.Project(
                        project.input(), Columns.concat(project.expressions(), List.of(sketch))));
                columns.set(column, rows.columns().getLast());
            }
        }
        return new Plan.Project(rows, columns);
    }

    private static @Nullable Expr sketchOf(Expr value) {
        return value instanceof Expr.Call cast
                && cast.function().equals("cast")
                && cast.arguments().getFirst() instanceof Expr.Call estimate
                && estimate.function().equals("sketch_estimate")
                ? estimate.arguments().getFirst()
                : null;
    }

    /** The type of the native aggregator that merges the column's values, if it is a metric. */
    public static Optional<String> aggregator(Plan plan, int column, boolean finalized) {
        DataType type = plan.types().get(column);
        if (type.kind() == DataType.Kind.SKETCH) {
            return Optional.of(SKETCH_MERGERS.getOrDefault(type.parameter(), type.parameter()));
        }
        return Origin.of(plan, column).call()
                .filter(call -> !finalized && !call.distinct() && MERGEABLE.contains(call.function()))
                .filter(call -> type.isNumeric() || (type.equals(DataType.STRING) && picksByTime(call)))
                .map(call -> type.toString().toLowerCase(Locale.ROOT) + CaseFormat.LOWER_CAMEL.to(
                        CaseFormat.UPPER_CAMEL, call.function().equals("count") ? "sum" : call.function()));
    }

    /** How precise the column's sketches were asked to be, which a later merge must keep. */
    public static Map<String, Object> settings(Plan plan, int column) {
        Map<String, Object> settings = new HashMap<>();
        Origin.of(plan, column).call().ifPresent(call -> {
            List<String> names = SKETCH_SETTINGS.getOrDefault(call.function(), List.of());
            for (int i = 0; i < Math.min(names.size(), call.arguments().size() - 1); i++) {
                if (call.arguments().get(i + 1) instanceof Expr.Literal literal && literal.value() != null) {
                    settings.put(names.get(i), literal.value());
                }
            }
        });
        return settings;
    }

    /** The plan with one more column, if this one is a first or last value: the time of the event that it came from. */
    public static Optional<Plan> withEventTime(Plan plan, int column, boolean finalized, Catalog catalog) {
        Origin origin = Origin.of(plan, column);
        if (!(origin.plan() instanceof Plan.Aggregate grouped)) {
            return origin.plan() instanceof Plan.Project
                    ? Optional.empty()
                    : Lineage.withCompanion(
                            origin.plan(), origin.column(), field -> Field.eventTimeOf(field.name()), catalog)
                            .map(wider -> widen(plan, origin.plan(), wider));
        }
        return origin.call().filter(call -> !finalized && picksByTime(call)).map(call -> {
            List<AggregateCall> calls = new ArrayList<>(grouped.calls());
            calls.add(Aggregates.call(call.function().equals("first") ? "min" : "max", call.arguments().get(1))
                    .withFilter(call.filter()));
            return widen(plan, grouped, new Plan.Aggregate(grouped.input(), grouped.keys(), calls));
        });
    }

    private static boolean picksByTime(AggregateCall call) {
        return call.function().equals("first") || call.function().equals("last");
    }

    /** Swaps a step for one that has a further column, which the steps above it pass on as their last. */
    @SuppressWarnings("ReferenceEquality")
    private static Plan widen(Plan plan, Plan step, Plan wider) {
        if (plan == step) {
            return wider;
        }
        Plan input = widen(Plans.inputs(plan).getFirst(), step, wider);
        return plan instanceof Plan.Project project
                ? new Plan.Project(input, Columns.concat(project.expressions(), List.of(input.columns().getLast())))
                : Plans.replaceInputs(plan, _ -> input);
    }
}
