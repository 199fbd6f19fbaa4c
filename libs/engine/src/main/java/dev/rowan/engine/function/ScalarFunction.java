package dev.rowan.engine.function;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import org.jspecify.annotations.Nullable;

/** One function of the expression language: how a call is checked and typed, and how it runs over batches. */
public interface ScalarFunction {
    /**
     * Checks and converts the arguments. The result is usually a call of this function, but may be any equivalent
     * expression. Binding the arguments of a bound call must give an equal call.
     */
    Expr bind(Arguments arguments);

    /** Columns may have been replaced since binding, so any argument may have become a literal. */
    Evaluator compile(Expr.Call call, ExprCompiler compiler);

    /** A faster way to filter than evaluating the call and testing its results, where there is one. */
    default @Nullable Selector selector(Expr.Call call, ExprCompiler compiler) {
        return null;
    }

    /** Whether the call itself is cheap and never fails, so that it may run on rows that do not need its result. */
    default boolean isHarmless(Expr.Call call) {
        return false;
    }
}
