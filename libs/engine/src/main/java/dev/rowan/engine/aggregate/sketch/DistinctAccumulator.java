package dev.rowan.engine.aggregate.sketch;

import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds HLL or theta sketches of the values of all its inputs. */
final class DistinctAccumulator extends SketchAccumulator<DistinctState> {
    private final List<ValueKeys> keysByInput;

    DistinctAccumulator(int inputCount, Supplier<ValueKeys> newKeys, Supplier<DistinctState> newState) {
        super(inputCount, newState);
        keysByInput = Stream.generate(newKeys).limit(inputCount).toList();
    }

    @Override
    void addValues(int[] groups, Vector values, int input, Scratch scratch) {
        long[] keys = keysByInput.get(input).of(values, scratch);
        long growth = 0;
        for (int row = 0; row < values.size(); row++) {
            if (keys[row] != ValueKeys.NONE) {
                growth += state(groups[row]).add(keys[row]);
            }
        }
        noteGrowth(growth);
    }
}
