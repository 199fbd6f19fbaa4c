package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Alike;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import dev.rowan.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** One column of a segment. Any number of threads may read it. */
public sealed interface StoredColumn permits LongColumn, DoubleColumn, StringColumn, ArrayColumn, ObjectColumn {
    Vector read(Rows rows, Scratch scratch);

    /** Null unless the rows are one whole block of numbers whose sum is stored. */
    default @Nullable Summary summary(Rows rows) {
        return null;
    }

    /** See {@link Batch#coarse}. */
    default @Nullable LongVector coarse(Rows rows, Alike alike, Scratch scratch) {
        return null;
    }
}
