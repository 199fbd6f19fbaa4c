package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A numeric CASE that computes every branch for every row and picks among them without branching. */
final class BlendedCase implements Evaluator {
    private final Evaluator[] conditions;
    private final Evaluator[] results;

    BlendedCase(Evaluator[] conditions, Evaluator[] results) {
        this.conditions = conditions;
        this.results = results;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        Scratch scratch = batch.scratch();
        Vector chosen = results[conditions.length].evaluate(batch);
        for (int branch = conditions.length - 1; branch >= 0; branch--) {
            long[] takes = Flags.trueOnes((LongVector) conditions[branch].evaluate(batch), scratch);
            Vector result = results[branch].evaluate(batch);
            byte[] nulls = blendNulls(takes, Nulls.of(result, scratch), Nulls.of(chosen, scratch), size, scratch);
            if (result instanceof LongVector first && chosen instanceof LongVector second) {
                chosen = blendLongs(takes, first, second, nulls, scratch);
            } else {
                double[] values = scratch.doubles(size);
                BlendKernels.blend(
                        takes, ((DoubleVector) result).values(), ((DoubleVector) chosen).values(), size, values);
                chosen = new DoubleVector(values, nulls, size);
            }
        }
        return chosen;
    }

    private static LongVector blendLongs(
            long[] takes, LongVector first, LongVector second, byte @Nullable [] nulls, Scratch scratch) {
        int size = first.size();
        long[] values = scratch.longs(size);
        if (first.min() != first.max()) {
            BlendKernels.blend(takes, first.values(), second.values(), size, values);
        } else if (second.min() != second.max()) {
            BlendKernels.blend(takes, first.min(), second.values(), size, values);
        } else {
            BlendKernels.blend(takes, first.min(), second.min(), size, values);
        }
        return new LongVector(
                values, nulls, size, Math.min(first.min(), second.min()), Math.max(first.max(), second.max()));
    }

    private static byte @Nullable [] blendNulls(
            long[] takes, byte @Nullable [] first, byte @Nullable [] second, int size, Scratch scratch) {
        if (first == null && second == null) {
            return null;
        }
        byte[] nulls = scratch.bytes(size);
        for (int row = 0; row < size; row++) {
            int take = (int) takes[row];
            nulls[row] = (byte) ((first == null ? 0 : first[row] & take) | (second == null ? 0 : second[row] & ~take));
        }
        return nulls;
    }
}
