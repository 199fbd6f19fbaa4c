package dev.rowan.engine.operator.join;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A term of a join's condition that compares a value of the left row with one of the right row. Each expression is over
 * its own side's columns.
 *
 * @param rightIsGreater whether the right value must be at least the left one, rather than at most
 */
record Inequality(Expr left, Expr right, boolean rightIsGreater) {
    private static final Set<String> OPERATORS = Set.of("<", "<=", ">", ">=");

    static List<Inequality> in(Expr condition, int leftWidth) {
        List<Inequality> found = new ArrayList<>();
        for (Expr term : condition.conjuncts()) {
            if (term instanceof Expr.Call call && OPERATORS.contains(call.function())) {
                boolean less = call.function().startsWith("<");
                Expr first = call.arguments().getFirst();
                Expr second = call.arguments().getLast();
                addIfSided(first, second, less, leftWidth, found);
                addIfSided(second, first, !less, leftWidth, found);
            }
        }
        return found;
    }

    private static void addIfSided(Expr left, Expr right, boolean rightIsGreater, int leftWidth, List<Inequality> to) {
        boolean sided = left.columns().length() <= leftWidth && right.columns().nextSetBit(0) >= leftWidth;
        DataType type = left.type();
        boolean ordered = type.isFloatingPoint()
                ? right.type().isFloatingPoint()
                : type.equals(right.type()) && (type.equals(DataType.LONG) || type.equals(DataType.STRING));
        if (sided && ordered && !left.columns().isEmpty()) {
            Expr own = right.replaceColumns(column -> new Expr.Column(column.index() - leftWidth, column.type()));
            to.add(new Inequality(left, own, rightIsGreater));
        }
    }
}
