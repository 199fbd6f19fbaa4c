package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.RangeKernels;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** AND or OR as a value: null where no term decides the row and some term is null. */
final class JunctionEvaluator implements Evaluator {
    /** Turns a term's value into whether it decides the row, and that into the result. */
    private final long flip;
    private final Evaluator[] terms;
    private final boolean[] harmless;
    private final Workspace workspace;

    JunctionEvaluator(boolean isAnd, List<Expr> conditions, ExprCompiler compiler) {
        flip = isAnd ? 1 : 0;
        terms = compiler.evaluators(conditions);
        harmless = ExprCompiler.whichAreHarmless(conditions);
        workspace = new Workspace(terms.length);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        long[] decided = batch.scratch().longs(size);
        Arrays.fill(decided, 0, size, 0);
        byte[] nulls = batch.scratch().bytes(size);
        Arrays.fill(nulls, 0, size, (byte) 0);
        boolean anyNull = false;
        for (int term = 0; term < terms.length; term++) {
            Batch rows = workspace.next(batch);
            anyNull |= (term == 0 || harmless[term])
                    ? addAll((LongVector) terms[term].evaluate(rows), decided, nulls)
                    : addUndecided(terms[term], rows, decided, nulls);
        }
        for (int row = 0; anyNull && row < size; row++) {
            nulls[row] = (byte) (nulls[row] & ~decided[row]);
        }
        for (int row = 0; row < size; row++) {
            decided[row] ^= flip;
        }
        return Flags.of(decided, anyNull ? nulls : null, size);
    }

    private boolean addAll(LongVector flags, long[] decided, byte[] nulls) {
        long[] values = flags.values();
        byte[] unknown = flags.nulls();
        int size = flags.size();
        if (unknown == null) {
            for (int row = 0; row < size; row++) {
                decided[row] |= values[row] ^ flip;
            }
            return false;
        }
        for (int row = 0; row < size; row++) {
            decided[row] |= (values[row] ^ flip) & (unknown[row] - 1);
            nulls[row] |= unknown[row];
        }
        return true;
    }

    private boolean addUndecided(Evaluator term, Batch batch, long[] decided, byte[] nulls) {
        int[] open = batch.scratch().ints(batch.size() + Selector.SLACK);
        int count = RangeKernels.select(decided, batch.size(), 0, 0, false, open);
        if (count == 0) {
            return false;
        }
        LongVector flags = (LongVector) term.evaluate(batch.select(open, count));
        for (int i = 0; i < count; i++) {
            if (flags.isNull(i)) {
                nulls[open[i]] = 1;
            } else {
                decided[open[i]] = flags.values()[i] ^ flip;
            }
        }
        return flags.nulls() != null;
    }
}
