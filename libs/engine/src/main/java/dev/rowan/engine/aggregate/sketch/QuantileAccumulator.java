package dev.rowan.engine.aggregate.sketch;

import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.function.Supplier;

/** Builds quantile sketches of doubles. Like null, NaN is left out. */
final class QuantileAccumulator extends SketchAccumulator<QuantileState> {
    QuantileAccumulator(Supplier<QuantileState> newState) {
        super(1, newState);
    }

    @Override
    void addValues(int[] groups, Vector values, int input, Scratch scratch) {
        DoubleVector doubles = (DoubleVector) values;
        long growth = 0;
        for (int row = 0; row < doubles.size(); row++) {
            double value = doubles.values()[row];
            if (!doubles.isNull(row) && !Double.isNaN(value)) {
                growth += state(groups[row]).add(value);
            }
        }
        noteGrowth(growth);
    }
}
