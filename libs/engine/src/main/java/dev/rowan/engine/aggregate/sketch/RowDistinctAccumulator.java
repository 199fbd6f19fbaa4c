package dev.rowan.engine.aggregate.sketch;

import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds HLL sketches of whole rows. A null counts as a value, and the order within a list does not matter. */
final class RowDistinctAccumulator extends SketchAccumulator<HllState> {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final List<ValueKeys> hashesByInput;
    private final ValueKeys coupons = new ValueKeys(SketchKey.COUPON, true);

    RowDistinctAccumulator(int inputCount, Supplier<HllState> newState) {
        super(inputCount, newState);
        hashesByInput = Stream.generate(() -> new ValueKeys(SketchKey.FIRST_HALF, true)).limit(inputCount).toList();
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        int size = arguments.size();
        long[] rows = arguments.scratch().longs(size);
        Arrays.fill(rows, 0, size, 0);
        for (int input = 0; input < hashesByInput.size(); input++) {
            long[] hashes = hashes(arguments.column(input), hashesByInput.get(input), arguments.scratch());
            for (int row = 0; row < size; row++) {
                rows[row] = rows[row] * ODD_MULTIPLIER + hashes[row];
            }
        }
        addValues(groups, new LongVector(rows, null, size), 0, arguments.scratch());
    }

    private static long[] hashes(Vector values, ValueKeys hasher, Scratch scratch) {
        if (!(values instanceof ArrayVector lists)) {
            return hasher.of(values, scratch);
        }
        long[] elements = hashes(lists.elements(), hasher, scratch);
        long[] sums = scratch.longs(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            sums[row] = 0;
            for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                sums[row] += elements[element];
            }
        }
        return sums;
    }

    @Override
    void addValues(int[] groups, Vector rowHashes, int input, Scratch scratch) {
        long[] keys = coupons.of(rowHashes, scratch);
        for (int row = 0; row < rowHashes.size(); row++) {
            noteGrowth(state(groups[row]).add(keys[row]));
        }
    }
}
