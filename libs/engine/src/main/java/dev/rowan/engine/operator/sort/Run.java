package dev.rowan.engine.operator.sort;

import dev.rowan.engine.vector.Batch;
import java.util.List;
import java.util.function.Supplier;

/**
 * Sorted rows in blocks, each in memory or on disk.
 *
 * @param heads the keys of each block's first row
 */
record Run(List<Supplier<Batch>> blocks, Batch heads) {
    Batch block(int index) {
        return blocks.get(index).get();
    }
}
