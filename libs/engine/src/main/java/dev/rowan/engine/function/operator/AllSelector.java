package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** Filters by AND. Each term sees only the rows that the terms before it kept, and cheap terms go first. */
final class AllSelector implements Selector {
    private final List<Selector> terms = new ArrayList<>();
    private final Workspace workspace;

    AllSelector(List<Expr> conditions, ExprCompiler compiler) {
        List<Selector> costly = new ArrayList<>();
        for (int next = 0; next < conditions.size(); ) {
            Expr condition = conditions.get(next++);
            // The two ends of a BETWEEN are tested in one pass.
            NumberRange following = next < conditions.size() ? NumberRange.of(conditions.get(next)) : null;
            NumberRange both = NumberRange.of(condition) instanceof NumberRange.Longs own ? own.and(following) : null;
            next += both == null ? 0 : 1;
            Selector selector = both == null ? compiler.selector(condition) : both.selector(compiler);
            (ExprCompiler.isHarmless(condition) ? terms : costly).add(selector);
        }
        terms.addAll(costly);
        workspace = new Workspace(terms.size());
    }

    @Override
    public int select(Batch batch, int[] positions) {
        int count = terms.getFirst().select(batch, positions);
        for (int term = 1; term < terms.size() && count > 0; term++) {
            Batch rows = workspace.next(batch);
            if (count == batch.size()) {
                count = terms.get(term).select(rows, positions);
                continue;
            }
            int[] kept = rows.scratch().ints(count + SLACK);
            count = terms.get(term).select(rows.select(positions, count), kept);
            for (int i = 0; i < count; i++) {
                positions[i] = positions[kept[i]];
            }
        }
        return count;
    }
}
