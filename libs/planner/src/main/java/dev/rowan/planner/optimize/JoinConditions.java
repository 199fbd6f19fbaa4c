package dev.rowan.planner.optimize;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plan.JoinKind;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Sorts the terms in and above one join into those for one side, keys, and the rest. */
final class JoinConditions {
    private final Plan.Join join;
    private final int leftWidth;
    private final List<Expr> leftTerms = new ArrayList<>();
    private final List<Expr> rightTerms = new ArrayList<>();
    private final List<Expr> pairTerms = new ArrayList<>();
    private final List<Expr> termsAbove = new ArrayList<>();
    private final List<Plan.JoinKey> keys;

    private enum Side { LEFT, RIGHT, BOTH }

    private JoinConditions(Plan.Join join) {
        this.join = join;
        this.leftWidth = join.left().types().size();
        this.keys = new ArrayList<>(join.keys());
    }

    static Plan push(Plan.Join join, List<Expr> terms) {
        return new JoinConditions(join).place(terms);
    }

    private Plan place(List<Expr> terms) {
        JoinKind kind = narrowedKind(terms);
        for (Expr term : join.condition().conjuncts()) {
            placeOwn(term, kind);
        }
        for (Expr term : terms) {
            placeFromAbove(term, kind);
        }
        Plan left = FilterPushdown.push(join.left(), leftTerms);
        Plan right = FilterPushdown.push(join.right(), rightTerms);
        return FilterPushdown.filter(new Plan.Join(kind, left, right, keys, FilterPushdown.and(pairTerms)), termsAbove);
    }

    /** An outer join need not make the unmatched rows that a term above it would drop. */
    private JoinKind narrowedKind(List<Expr> terms) {
        if (!padsLeft(join.kind()) && !padsRight(join.kind())) {
            return join.kind();
        }
        boolean padsLeft = padsLeft(join.kind()) && !dropsNulls(terms, Side.LEFT);
        boolean padsRight = padsRight(join.kind()) && !dropsNulls(terms, Side.RIGHT);
        if (padsLeft) {
            return padsRight ? JoinKind.FULL : JoinKind.RIGHT;
        }
        return padsRight ? JoinKind.LEFT : JoinKind.INNER;
    }

    private boolean dropsNulls(List<Expr> terms, Side side) {
        List<Expr> padded = new ArrayList<>(join.columns());
        padded.replaceAll(column -> sideOf(column) == side ? Expr.nullOf(column.type()) : column);
        return terms.stream().anyMatch(term -> FilterPushdown.isNeverTrue(Inlining.inline(term, padded)));
    }

    private void placeOwn(Expr term, JoinKind kind) {
        Side side = sideOf(term);
        if (side == Side.LEFT && !padsRight(kind) && kind != JoinKind.ANTI) {
            leftTerms.add(term);
        } else if (side == Side.RIGHT && !padsLeft(kind)) {
            rightTerms.add(Inlining.shift(term, -leftWidth));
        } else if (!addKey(term)) {
            pairTerms.add(term);
        }
    }

    private void placeFromAbove(Expr term, JoinKind kind) {
        Side side = sideOf(term);
        if (kind == JoinKind.INNER) {
            placeOwn(term, kind);
        } else if (side == Side.LEFT && !padsLeft(kind)) {
            leftTerms.add(term);
        } else if (side == Side.RIGHT && !padsRight(kind)) {
            rightTerms.add(Inlining.shift(term, -leftWidth));
        } else {
            termsAbove.add(term);
        }
    }

    /** Makes a key of an equality between the two sides, and returns whether the key says all that the term does. */
    private boolean addKey(Expr term) {
        if (!(term instanceof Expr.Call(String function, List<Expr> operands, _))
                || !(function.equals("==") || function.equals("notdistinctfrom"))) {
            return false;
        }
        boolean reversed = sideOf(operands.getFirst()) == Side.RIGHT;
        Expr left = reversed ? operands.getLast() : operands.getFirst();
        Expr right = reversed ? operands.getFirst() : operands.getLast();
        if (sideOf(left) != Side.LEFT || sideOf(right) != Side.RIGHT || left.columns().isEmpty()) {
            return false;
        }
        right = Inlining.shift(right, -leftWidth);
        boolean nullsMatch = !function.equals("==");
        if (left.type().equals(right.type()) && (left.type().isNumeric() || left.type().equals(DataType.STRING))) {
            keys.add(new Plan.JoinKey(left, right, nullsMatch));
            return true;
        }
        if (left.type().isNumeric() && right.type().isNumeric()) {
            // Equal numbers are equal as doubles; the term stays for those that only round to the same one.
            keys.add(new Plan.JoinKey(
                    Functions.cast(left, DataType.DOUBLE), Functions.cast(right, DataType.DOUBLE), nullsMatch));
        }
        return false;
    }

    private Side sideOf(Expr expression) {
        BitSet columns = expression.columns();
        if (columns.length() <= leftWidth) {
            return Side.LEFT;
        }
        return columns.nextSetBit(0) >= leftWidth ? Side.RIGHT : Side.BOTH;
    }

    private static boolean padsLeft(JoinKind kind) {
        return kind == JoinKind.RIGHT || kind == JoinKind.FULL;
    }

    private static boolean padsRight(JoinKind kind) {
        return kind == JoinKind.LEFT || kind == JoinKind.FULL;
    }
}
