package dev.rowan.engine.function.time;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Constant;
import dev.rowan.engine.function.RangeKernels;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A function of time that is constant over stretches, such as a bucket's start or the hour of the day. Rows come sorted
 * by time, so the calendar is consulted once a stretch, and a batch within one stretch is not even read.
 */
final class StepEvaluator implements Evaluator {
    /** The function has this value from {@code first} to {@code last}, both inclusive. */
    record Step(long first, long last, long value) {
        boolean covers(long time) {
            return first <= time && time <= last;
        }
    }

    private final Evaluator input;
    private final LongFunction<Step> steps;
    private Step step = new Step(0, -1, 0);
    private @Nullable Constant constant;
    private long constantValue;

    /** @param steps gives the step that covers a time */
    StepEvaluator(Evaluator input, LongFunction<Step> steps) {
        this.input = input;
        this.steps = steps;
    }

    @Override
    public LongVector evaluate(Batch batch) {
        LongVector times = (LongVector) input.evaluate(batch);
        if (!step.covers(times.min()) && Instants.isValid(times.min())) {
            step = steps.apply(times.min());
        }
        if (!step.covers(times.min()) || !step.covers(times.max())) {
            return evaluateRuns(times, batch.scratch());
        }
        if (constant == null || constantValue != step.value()) {
            constantValue = step.value();
            constant = new Constant(Expr.of(constantValue));
        }
        long[] values = ((LongVector) constant.evaluate(batch)).values();
        return new LongVector(values, times.nulls(), times.size(), constantValue, constantValue);
    }

    private LongVector evaluateRuns(LongVector times, Scratch scratch) {
        int size = times.size();
        long[] values = times.values();
        long[] results = scratch.longs(size);
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < size; ) {
            if (times.isNull(row)) {
                results[row++] = step.value();
            } else {
                step = step.covers(values[row]) ? step : steps.apply(values[row]);
                row = RangeKernels.fillRun(values, row, size, step.first(), step.last(), step.value(), results);
            }
            min = Math.min(min, step.value());
            max = Math.max(max, step.value());
        }
        return new LongVector(results, times.nulls(), size, Math.min(min, max), max);
    }
}
