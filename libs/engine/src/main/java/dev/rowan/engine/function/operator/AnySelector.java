package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Positions;
import java.util.Arrays;
import java.util.List;

/** Filters by OR, marking the rows that each term keeps. */
final class AnySelector implements Selector {
    private final List<Selector> terms;
    private final boolean[] harmless;
    private final Workspace workspace;

    AnySelector(List<Expr> conditions, ExprCompiler compiler) {
        terms = conditions.stream().map(compiler::selector).toList();
        harmless = ExprCompiler.whichAreHarmless(conditions);
        workspace = new Workspace(terms.size());
    }

    @Override
    public int select(Batch batch, int[] positions) {
        int size = batch.size();
        byte[] kept = batch.scratch().bytes(size);
        Arrays.fill(kept, 0, size, (byte) 0);
        for (int term = 0; term < terms.size(); term++) {
            Batch rows = workspace.next(batch);
            if (term == 0 || harmless[term]) {
                for (int i = 0, count = terms.get(term).select(rows, positions); i < count; i++) {
                    kept[positions[i]] = 1;
                }
                continue;
            }
            int[] open = rows.scratch().ints(size + SLACK);
            int openCount = Positions.where(kept, 0, size, open);
            if (openCount == 0) {
                break;
            }
            for (int i = 0, count = terms.get(term).select(rows.select(open, openCount), positions); i < count; i++) {
                kept[open[positions[i]]] = 1;
            }
        }
        return Positions.where(kept, 1, size, positions);
    }
}
