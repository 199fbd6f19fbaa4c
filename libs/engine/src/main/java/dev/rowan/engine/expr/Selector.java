package dev.rowan.engine.expr;

import dev.rowan.engine.vector.Batch;

/** A compiled condition. It may keep state between batches, so each worker compiles its own. */
@FunctionalInterface
public interface Selector {
    /** Kernels may write this many entries of {@code positions} beyond the batch's size. */
    int SLACK = 16;

    /** Writes the positions of the rows where the condition is true, ascending, and returns how many there are. */
    int select(Batch batch, int[] positions);

    default Batch filter(Batch batch) {
        int[] positions = batch.scratch().ints(batch.size() + SLACK);
        return batch.select(positions, select(batch, positions));
    }
}
