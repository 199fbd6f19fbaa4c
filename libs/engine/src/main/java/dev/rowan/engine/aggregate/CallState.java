package dev.rowan.engine.aggregate;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Summary;
import org.jspecify.annotations.Nullable;

/** One aggregate call's accumulator, with its compiled arguments and filter. For one thread. */
final class CallState {
    private final AggregateCall call;
    private final Accumulator accumulator;
    private final @Nullable Evaluator[] arguments;
    private final int onlyColumn;
    private @Nullable Selector filter;

    CallState(AggregateCall call) {
        if (call.distinct()) {
            throw new IllegalArgumentException("DISTINCT must be planned as a grouping: " + call);
        }
        this.call = call;
        this.accumulator = Aggregates.newAccumulator(call);
        this.arguments = new Evaluator[call.arguments().size()];
        this.onlyColumn =
                arguments.length == 1 && call.arguments().getFirst() instanceof Expr.Column only ? only.index() : -1;
    }

    Accumulator accumulator() {
        return accumulator;
    }

    /** Adds each row that the filter keeps to its group, or to {@code onlyGroup} where there is no list of groups. */
    void add(Batch rows, int @Nullable [] groups, int onlyGroup) {
        Batch kept = rows;
        int[] keptGroups = groups;
        if (!call.filter().equals(Expr.Literal.TRUE)) {
            if (filter == null) {
                filter = Functions.selector(call.filter());
            }
            int[] positions = rows.scratch().ints(rows.size() + Selector.SLACK);
            int count = filter.select(rows, positions);
            if (count == 0) {
                return;
            }
            kept = rows.select(positions, count);
            keptGroups = groups == null ? null : Positions.pick(groups, positions, count, rows.scratch());
        }
        if (keptGroups == null) {
            Summary summary = onlyColumn < 0 ? null : kept.summary(onlyColumn);
            if (summary == null || !accumulator.add(onlyGroup, summary)) {
                accumulator.add(onlyGroup, argumentsOf(kept));
            }
        } else {
            accumulator.add(keptGroups, argumentsOf(kept));
        }
    }

    /** Settings and lambdas are never asked for, and so are never compiled. */
    private Batch argumentsOf(Batch rows) {
        return Batch.lazy(arguments.length, rows.size(), rows.scratch(), argument -> {
            Evaluator evaluator = arguments[argument];
            if (evaluator == null) {
                evaluator = Functions.evaluator(call.arguments().get(argument));
                arguments[argument] = evaluator;
            }
            return evaluator.evaluate(rows);
        });
    }
}
