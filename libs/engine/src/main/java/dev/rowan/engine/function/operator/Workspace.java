package dev.rowan.engine.function.operator;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import org.jspecify.annotations.Nullable;

/** Keeps a call with thousands of terms from holding on to the scratch arrays of every one of them. */
final class Workspace {
    private static final int FEW_TERMS = 16;

    private final @Nullable Scratch own;

    Workspace(int terms) {
        own = terms > FEW_TERMS ? new Scratch() : null;
    }

    /** The batch for the next term. What earlier terms computed from theirs may no longer be read. */
    Batch next(Batch batch) {
        if (own == null) {
            return batch;
        }
        own.reset();
        return Batch.lazy(batch.width(), batch.size(), own, batch::column);
    }
}
