package dev.rowan.engine.operator.rows;

import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expressions that turn one worker's batches into others. A value is computed when its column is first asked for, and
 * only for the rows that have been selected by then.
 */
public final class Projection {
    private final List<Expr> expressions;
    private final @Nullable Evaluator[] evaluators;

    public Projection(List<Expr> expressions) {
        this.expressions = expressions;
        this.evaluators = new Evaluator[expressions.size()];
    }

    public static RowSource of(RowSource input, List<Expr> expressions) {
        return input.through(consumer -> {
            Projection projection = new Projection(expressions);
            return batch -> consumer.accept(projection.apply(batch));
        }, false);
    }

    public Batch apply(Batch input) {
        return new Projected(input, null);
    }

    private Vector evaluate(int column, Batch input) {
        Expr expression = expressions.get(column);
        if (expression instanceof Expr.Column reference) {
            return input.column(reference.index());
        }
        Evaluator evaluator = evaluators[column];
        if (evaluator == null) {
            evaluator = Functions.evaluator(expression);
            evaluators[column] = evaluator;
        }
        return evaluator.evaluate(input);
    }

    /** Where a selected batch came from. */
    private record Origin(Projected batch, int[] positions) {}

    private final class Projected extends Batch {
        private final Batch input;
        private final @Nullable Origin origin;

        Projected(Batch input, @Nullable Origin origin) {
            super(expressions.size(), input.size(), input.scratch());
            this.input = input;
            this.origin = origin;
        }

        @Override
        protected Vector load(int column) {
            if (origin != null && origin.batch().isLoaded(column)) {
                return origin.batch().column(column).gather(origin.positions(), size(), scratch());
            }
            return evaluate(column, input);
        }

        @Override
        public Batch select(int[] positions, int count) {
            return count == size() ? this : new Projected(input.select(positions, count), new Origin(this, positions));
        }
    }
}
