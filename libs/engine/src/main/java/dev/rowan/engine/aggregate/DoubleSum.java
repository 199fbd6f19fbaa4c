package dev.rowan.engine.aggregate;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** The sum or average of floating-point numbers. */
final class DoubleSum extends NullSkipping {
    static final List<DataType> STATE = List.of(DataType.DOUBLE, DataType.DOUBLE);

    private final boolean average;
    /** Each group's sum and count. */
    private double[] state = new double[0];

    DoubleSum(boolean average) {
        this.average = average;
    }

    @Override
    public void grow(int groupCount) {
        state = Arrays.copyOf(state, Math.multiplyExact(groupCount, 2));
    }

    @Override
    void addValues(int[] groups, Vector vector, Scratch scratch) {
        double[] values = ((DoubleVector) vector).values();
        double[] sums = state;
        for (int row = 0, size = vector.size(); row < size; row++) {
            int at = groups[row] * 2;
            sums[at] += values[row];
            sums[at + 1]++;
        }
    }

    @Override
    void addValues(int group, Vector vector, Scratch scratch) {
        double[] values = ((DoubleVector) vector).values();
        int size = vector.size();
        // Each addition waits for the one before it in the same sum, so four sums run four times as fast as one.
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int row = 0;
        for (; row + 4 <= size; row += 4) {
            first += values[row];
            second += values[row + 1];
            third += values[row + 2];
            fourth += values[row + 3];
        }
        for (; row < size; row++) {
            first += values[row];
        }
        state[group * 2] += (first + second) + (third + fourth);
        state[group * 2 + 1] += size;
    }

    @Override
    public boolean add(int group, Summary values) {
        state[group * 2] += values.sum() / values.divisor();
        state[group * 2 + 1] += values.count();
        return true;
    }

    @Override
    public void merge(int[] groups, Batch states) {
        double[] sums = States.doubles(states, 0);
        double[] counts = States.doubles(states, 1);
        for (int row = 0; row < states.size(); row++) {
            state[groups[row] * 2] += sums[row];
            state[groups[row] * 2 + 1] += counts[row];
        }
    }

    @Override
    public List<Vector> states(int from, int count, Scratch scratch) {
        return List.of(
                States.column(state, 2, 0, from, count, scratch), States.column(state, 2, 1, from, count, scratch));
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        double[] results = scratch.doubles(count);
        byte[] empty = scratch.bytes(count);
        for (int i = 0; i < count; i++) {
            double rows = state[(from + i) * 2 + 1];
            results[i] = state[(from + i) * 2] / (average ? rows : 1);
            empty[i] = (byte) (rows == 0 ? 1 : 0);
        }
        return new DoubleVector(results, States.ifAny(empty, count), count);
    }

    @Override
    public long bytes() {
        return (long) state.length * Double.BYTES;
    }
}
