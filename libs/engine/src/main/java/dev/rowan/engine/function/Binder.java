package dev.rowan.engine.function;

import dev.rowan.engine.expr.Expr;

/** The binding half of a {@link ScalarFunction}. */
@FunctionalInterface
public interface Binder {
    Expr bind(Arguments arguments);
}
