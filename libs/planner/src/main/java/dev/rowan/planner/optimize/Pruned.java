package dev.rowan.planner.optimize;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A plan that has lost some of its columns.
 *
 * @param positions where each of the old columns now is; only those that were asked for are sure to be there
 */
record Pruned(Plan plan, int[] positions) {
    /** A plan whose columns are the kept ones, in their old order. */
    static Pruned keeping(Plan plan, BitSet kept) {
        int[] positions = new int[kept.length()];
        int next = 0;
        for (int column = 0; column < positions.length; column++) {
            positions[column] = kept.get(column) ? next++ : -1;
        }
        return new Pruned(plan, positions);
    }

    /** A step above this plan that has the same columns. */
    Pruned under(Plan step) {
        return new Pruned(step, positions);
    }

    Expr move(Expr expression) {
        return expression.replaceColumns(column -> new Expr.Column(positions[column.index()], column.type()));
    }

    List<Expr> move(List<Expr> expressions) {
        List<Expr> moved = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            moved.add(move(expression));
        }
        return moved;
    }

    List<SortKey> moveKeys(List<SortKey> keys) {
        List<SortKey> moved = new ArrayList<>(keys.size());
        for (SortKey key : keys) {
            moved.add(new SortKey(positions[key.column()], key.descending(), key.nullsFirst()));
        }
        return moved;
    }
}
