package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;
import java.util.List;

/** A CASE that runs each condition on the rows that are left, and each result on the rows that take it. */
final class BranchingCase implements Evaluator {
    private final DataType type;
    private final List<Selector> conditions;
    private final List<Expr> resultExpressions;
    private final Evaluator[] results;
    private final Workspace workspace;

    BranchingCase(DataType type, List<Expr> conditions, List<Expr> results, ExprCompiler compiler) {
        this.type = type;
        this.conditions = conditions.stream().map(compiler::selector).toList();
        this.resultExpressions = results;
        this.results = compiler.evaluators(results);
        this.workspace = new Workspace(conditions.size());
    }

    @Override
    public Vector evaluate(Batch batch) {
        Mosaic mosaic = new Mosaic(type, batch.size(), batch.scratch());
        int[] open = batch.scratch().ints(batch.size());
        int openCount = Flags.selectAll(batch.size(), open);
        int[] taken = batch.scratch().ints(batch.size() + Selector.SLACK);
        for (int branch = 0; branch < conditions.size() && openCount > 0; branch++) {
            Batch rows = workspace.next(batch);
            int count = conditions.get(branch).select(rows.select(open, openCount), taken);
            if (count > 0) {
                openCount = take(open, openCount, taken, count);
                place(branch, rows, taken, count, mosaic);
            }
        }
        if (openCount > 0) {
            place(conditions.size(), batch, open, openCount, mosaic);
        }
        return mosaic.build();
    }

    /** Removes the taken rows from the open ones, and turns their indexes among those into positions in the batch. */
    private static int take(int[] open, int openCount, int[] taken, int count) {
        for (int i = 0; i < count; i++) {
            int index = taken[i];
            taken[i] = open[index];
            open[index] = -1;
        }
        int kept = 0;
        for (int i = 0; i < openCount; i++) {
            int position = open[i];
            open[kept] = position;
            kept += ~position >>> 31;
        }
        return kept;
    }

    private void place(int branch, Batch batch, int[] positions, int count, Mosaic mosaic) {
        if (Arguments.isNull(resultExpressions.get(branch)) && !type.isNumeric()) {
            mosaic.placeNulls(positions, count);
        } else {
            mosaic.place(results[branch].evaluate(batch.select(positions, count)), positions);
        }
    }
}
