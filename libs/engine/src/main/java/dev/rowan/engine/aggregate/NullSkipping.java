package dev.rowan.engine.aggregate;

import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;

/** An accumulator of one argument whose loops never see a null, because such rows are taken out first. */
abstract class NullSkipping implements Accumulator {
    abstract void addValues(int[] groups, Vector values, Scratch scratch);

    void addValues(int group, Vector values, Scratch scratch) {
        int[] groups = scratch.ints(values.size());
        Arrays.fill(groups, 0, values.size(), group);
        addValues(groups, values, scratch);
    }

    @Override
    public final void add(int[] groups, Batch arguments) {
        Scratch scratch = arguments.scratch();
        Vector values = arguments.column(0);
        byte[] nulls = Nulls.of(values, scratch);
        if (nulls == null) {
            addValues(groups, values, scratch);
            return;
        }
        int[] positions = scratch.ints(values.size() + Selector.SLACK);
        int count = Positions.where(nulls, 0, values.size(), positions);
        addValues(Positions.pick(groups, positions, count, scratch), pick(values, positions, count, scratch), scratch);
    }

    @Override
    public final void add(int group, Batch arguments) {
        Scratch scratch = arguments.scratch();
        Vector values = arguments.column(0);
        byte[] nulls = Nulls.of(values, scratch);
        if (nulls != null) {
            int[] positions = scratch.ints(values.size() + Selector.SLACK);
            values = pick(values, positions, Positions.where(nulls, 0, values.size(), positions), scratch);
        }
        if (values.size() > 0) {
            addValues(group, values, scratch);
        }
    }

    private static Vector pick(Vector values, int[] positions, int count, Scratch scratch) {
        Vector unmasked = switch (values) {
            case LongVector longs -> new LongVector(longs.values(), null, longs.size(), longs.min(), longs.max());
            case DoubleVector doubles -> new DoubleVector(doubles.values(), null, doubles.size());
            case StringVector _, ArrayVector _, ObjectVector _ -> values;
        };
        return count == values.size() ? unmasked : unmasked.gather(positions, count, scratch);
    }
}
