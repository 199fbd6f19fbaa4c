package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The six comparison operators. */
public enum Relation {
    EQUAL("==", false, true, false),
    NOT_EQUAL("!=", true, false, true),
    LESS("<", true, false, false),
    AT_MOST("<=", true, true, false),
    GREATER(">", false, false, true),
    AT_LEAST(">=", false, true, true);

    private static final List<Relation> ALL = List.of(values());

    private final String symbol;
    /** Bits 0, 1 and 2 say whether it holds when the left side is less, equal and greater. */
    private final int outcomes;

    Relation(String symbol, boolean less, boolean equal, boolean greater) {
        this.symbol = symbol;
        this.outcomes = (less ? 1 : 0) | (equal ? 2 : 0) | (greater ? 4 : 0);
    }

    /** Null unless the expression is a comparison. */
    public static @Nullable Relation of(Expr expression) {
        if (expression instanceof Expr.Call call) {
            for (Relation relation : ALL) {
                if (relation.symbol.equals(call.function())) {
                    return relation;
                }
            }
        }
        return null;
    }

    public String symbol() {
        return symbol;
    }

    public Expr call(Expr left, Expr right) {
        return Functions.call(symbol, left, right);
    }

    /** One if it holds for this result of a comparator, otherwise zero. */
    public int test(int order) {
        return outcomes >> (Integer.signum(order) + 1) & 1;
    }

    public Relation negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> AT_LEAST;
            case AT_MOST -> GREATER;
            case GREATER -> AT_MOST;
            case AT_LEAST -> LESS;
        };
    }

    /** The same test with its sides swapped. */
    public Relation mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case AT_MOST -> AT_LEAST;
            case GREATER -> LESS;
            case AT_LEAST -> AT_MOST;
        };
    }
}
