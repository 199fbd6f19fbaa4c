package dev.rowan.engine.expr;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;

/** A compiled expression. It may keep state between batches, so each worker compiles its own. */
@FunctionalInterface
public interface Evaluator {
    Vector evaluate(Batch batch);
}
