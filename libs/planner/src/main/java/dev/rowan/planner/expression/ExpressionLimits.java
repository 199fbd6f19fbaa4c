package dev.rowan.planner.expression;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;

/**
 * Bounds on one expression. Virtual columns and post-aggregators are written out wherever they are used, so a short
 * chain in which each uses the one before twice would otherwise double at every step.
 */
public final class ExpressionLimits {
    public static final int MAX_DEPTH = 250;
    public static final int MAX_TERMS = 500_000;
    static final String TOO_DEEP = "More than " + MAX_DEPTH + " levels of nesting";

    private int terms;

    private ExpressionLimits() {}

    /** Gives the expression itself, unless it is past a limit. */
    public static Expr check(Expr expression) {
        new ExpressionLimits().count(expression, 0);
        return expression;
    }

    private void count(Expr expression, int depth) {
        // Binding may put a conversion between any two of the levels that were written.
        if (depth > 2 * MAX_DEPTH) {
            throw RowanException.invalid(TOO_DEEP);
        }
        if (++terms > MAX_TERMS) {
            throw RowanException.invalid("More than %d terms, once the names in it are written out", MAX_TERMS);
        }
        switch (expression) {
            case Expr.Call call -> call.arguments().forEach(argument -> count(argument, depth + 1));
            case Expr.Lambda lambda -> count(lambda.body(), depth);
            case Expr.Column _, Expr.Literal _, Expr.Variable _ -> { }
        }
    }
}
