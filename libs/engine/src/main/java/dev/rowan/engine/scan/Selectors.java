package dev.rowan.engine.scan;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import java.util.IdentityHashMap;

/** One worker's compiled conditions. Most are answered from the stored form, so each is compiled only when needed. */
final class Selectors {
    private final IdentityHashMap<Expr, Selector> compiled = new IdentityHashMap<>(4);

    Selector of(Expr condition) {
        return compiled.computeIfAbsent(condition, Functions::selector);
    }
}
