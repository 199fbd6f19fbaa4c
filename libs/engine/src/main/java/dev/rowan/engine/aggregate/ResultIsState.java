package dev.rowan.engine.aggregate;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.List;

/** An accumulator whose result so far is all its state, and merges as one more value would, as a minimum does. */
interface ResultIsState extends Accumulator {
    @Override
    default void merge(int[] groups, Batch states) {
        add(groups, states);
    }

    @Override
    default List<Vector> states(int from, int count, Scratch scratch) {
        return List.of(finish(from, count, scratch));
    }
}
