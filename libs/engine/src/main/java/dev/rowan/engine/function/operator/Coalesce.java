package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** The first argument that is not null. Each runs only on the rows where those before it were. */
final class Coalesce implements ScalarFunction {
    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(1, Arguments.ANY_NUMBER);
        DataType type = Arguments.commonType(arguments.all());
        List<Expr> candidates = new ArrayList<>();
        for (Expr candidate : arguments.allAs(type)) {
            if (!Arguments.isNull(candidate)) {
                candidates.add(candidate);
                if (candidate instanceof Expr.Literal) {
                    break;
                }
            }
        }
        return arguments.combine(type, candidates);
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return call.type().isNumeric();
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Evaluator[] candidates = compiler.evaluators(call.arguments());
        Workspace workspace = new Workspace(candidates.length);
        return batch -> {
            Scratch scratch = batch.scratch();
            Vector piece = candidates[0].evaluate(batch);
            int[] missing = scratch.ints(batch.size() + Selector.SLACK);
            int count = nullRows(piece, missing, scratch);
            if (count == 0) {
                return piece;
            }
            Mosaic mosaic = new Mosaic(call.type(), batch.size(), scratch);
            int[] open = scratch.ints(batch.size());
            Flags.selectAll(batch.size(), open);
            mosaic.place(piece, open);
            for (int next = 1; next < candidates.length && count > 0; next++) {
                for (int i = 0; i < count; i++) {
                    open[i] = open[missing[i]];
                }
                Batch rows = workspace.next(batch).select(open, count);
                piece = candidates[next].evaluate(rows);
                mosaic.place(piece, open);
                count = nullRows(piece, missing, rows.scratch());
            }
            return mosaic.build();
        };
    }

    private static int nullRows(Vector values, int[] positions, Scratch scratch) {
        byte[] nulls = Nulls.of(values, scratch);
        return nulls == null ? 0 : Positions.where(nulls, 1, values.size(), positions);
    }
}
