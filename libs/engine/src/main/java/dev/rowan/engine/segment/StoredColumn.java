package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;

/** One column of a segment. Any number of threads may read it. */
public sealed interface StoredColumn permits LongColumn, DoubleColumn, StringColumn, ArrayColumn, ObjectColumn {
    Vector read(Rows rows, Scratch scratch);
}
