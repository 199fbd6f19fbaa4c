package dev.rowan.planner.rollup;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.optimize.AggregateRewrites;
import dev.rowan.planner.optimize.Inlining;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chain of steps that each take a row by itself, with its projections inlined. So the columns of the step at the
 * bottom keep their positions all the way up.
 *
 * @param columns what the chain's columns are, over {@code rows}
 */
record RowSteps(Plan rows, List<Expr> columns) {
    /** Subqueries that each repeat a column would otherwise multiply an expression's size. */
    private static final int MAX_TERMS = 10_000;

    /**
     * Null if the expressions grow too large.
     *
     * @param bottom replaces the first other kind of step, by a plan that may have more columns at its end
     */
    static @Nullable RowSteps of(Plan plan, UnaryOperator<Plan> bottom) {
        if (!takesRowsAlone(plan)) {
            return new RowSteps(bottom.apply(plan), plan.columns());
        }
        RowSteps below = of(Plans.inputs(plan).getFirst(), bottom);
        RowSteps steps = below == null ? null : below.then(plan);
        return steps != null && steps.isSmall() ? steps : null;
    }

    /** The step that the chain starts from. */
    static Plan bottomOf(Plan plan) {
        return takesRowsAlone(plan) ? bottomOf(Plans.inputs(plan).getFirst()) : plan;
    }

    static Plan.Scan withTime(Plan.Scan scan) {
        List<Field> fields = new ArrayList<>(scan.fields());
        if (!fields.contains(Field.TIME)) {
            fields.add(Field.TIME);
        }
        return new Plan.Scan(scan.table(), fields, scan.filter());
    }

    private static boolean takesRowsAlone(Plan plan) {
        if (plan instanceof Plan.Join join) {
            return join.kind() != Plan.JoinKind.RIGHT && join.kind() != Plan.JoinKind.FULL
                    && Plans.find(join.right(), Plan.Scan.class).isEmpty();
        }
        return plan instanceof Plan.Project || plan instanceof Plan.Filter || plan instanceof Plan.Unnest
                || (plan instanceof Plan.Sort sort && sort.limit() == Plan.NO_LIMIT);
    }

    private RowSteps then(Plan step) {
        return switch (step) {
            case Plan.Project project -> new RowSteps(rows, Inlining.inline(project.expressions(), columns));
            case Plan.Filter filter -> new RowSteps(new Plan.Filter(rows, inline(filter.condition())), columns);
            case Plan.Unnest unnest -> widenedBy(new Plan.Unnest(rows, inline(unnest.list()), unnest.keepEmpty()));
            case Plan.Join join -> joined(join);
            default -> this;
        };
    }

    private RowSteps joined(Plan.Join join) {
        List<Plan.JoinKey> keys = join.keys().stream()
                .map(key -> new Plan.JoinKey(inline(key.left()), key.right(), key.nullsMatch()))
                .toList();
        RowSteps pairs = widenedBy(new Plan.Join(Plan.JoinKind.INNER, rows, join.right(), keys, Expr.Literal.TRUE));
        return widenedBy(new Plan.Join(join.kind(), rows, join.right(), keys, pairs.inline(join.condition())));
    }

    private RowSteps widenedBy(Plan wider) {
        List<Expr> all = wider.columns();
        List<Expr> added = all.subList(rows.types().size(), all.size());
        return new RowSteps(wider, Stream.concat(columns.stream(), added.stream()).toList());
    }

    private boolean isSmall() {
        return columns.stream().allMatch(column -> Inlining.size(column) <= MAX_TERMS)
                && !Inlining.nestsTooDeeply(Expr.columnsOf(Expr.typesOf(columns)), columns);
    }

    Expr inline(Expr expression) {
        return Inlining.inline(expression, columns);
    }

    /** An aggregation of the chain's columns, as one of its rows, with each call in its simplest form. */
    Plan.Aggregate under(Plan.Aggregate aggregate) {
        List<AggregateCall> calls = aggregate.calls().stream()
                .map(call -> AggregateRewrites.simplify(call.replaceExpressions(this::inline)))
                .toList();
        return new Plan.Aggregate(rows, Inlining.inline(aggregate.keys(), columns), calls);
    }
}
