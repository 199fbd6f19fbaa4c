package dev.rowan.engine.exec;

import dev.rowan.engine.vector.Batch;

@FunctionalInterface
public interface BatchConsumer {
    /** Takes a batch of at least one row, and returns whether it wants more. */
    boolean accept(Batch batch);
}
