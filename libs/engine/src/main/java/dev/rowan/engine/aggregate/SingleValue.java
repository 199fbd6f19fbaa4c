package dev.rowan.engine.aggregate;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** The value of a group's only row, as a scalar subquery needs. */
final class SingleValue implements Accumulator {
    private final HeldValues held;
    private long[] counts = new long[0];

    SingleValue(DataType type) {
        this.held = HeldValues.of(type);
    }

    @Override
    public void grow(int groupCount) {
        held.grow(groupCount);
        counts = Arrays.copyOf(counts, groupCount);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        LongVector ones = (LongVector) Vector.repeat(DataType.LONG, 1L, arguments.size(), arguments.scratch());
        take(groups, arguments, ones.values());
    }

    @Override
    public void merge(int[] groups, Batch states) {
        take(groups, states, States.longs(states, 1));
    }

    private void take(int[] groups, Batch batch, long[] rowCounts) {
        Vector values = held.prepare(batch.column(0), batch.scratch());
        for (int row = 0; row < batch.size(); row++) {
            if (rowCounts[row] > 0) {
                counts[groups[row]] += rowCounts[row];
                held.set(groups[row], values, row);
            }
        }
    }

    @Override
    public List<Vector> states(int from, int count, Scratch scratch) {
        return List.of(held.read(from, count, scratch), States.column(counts, 1, 0, from, count, scratch));
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        for (int group = from; group < from + count; group++) {
            if (counts[group] > 1) {
                throw RowanException.invalid("A subquery used as a value gave more than one row");
            }
        }
        return held.read(from, count, scratch);
    }

    @Override
    public long bytes() {
        return held.bytes() + (long) counts.length * Long.BYTES;
    }
}
