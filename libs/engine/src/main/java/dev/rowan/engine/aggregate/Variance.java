package dev.rowan.engine.aggregate;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Variance and standard deviation, from each group's count, mean and sum of squared distances from that mean. */
final class Variance extends NullSkipping {
    static final List<DataType> STATE = List.of(DataType.DOUBLE, DataType.DOUBLE, DataType.DOUBLE);

    private static final int WIDTH = 3;

    private final boolean sample;
    private final boolean root;
    private double[] state = new double[0];

    Variance(boolean sample, boolean root) {
        this.sample = sample;
        this.root = root;
    }

    @Override
    public void grow(int groupCount) {
        state = Arrays.copyOf(state, Math.multiplyExact(groupCount, WIDTH));
    }

    @Override
    void addValues(int[] groups, Vector vector, Scratch scratch) {
        double[] values = ((DoubleVector) vector).values();
        for (int row = 0; row < vector.size(); row++) {
            combine(groups[row], 1, values[row], 0);
        }
    }

    @Override
    void addValues(int group, Vector vector, Scratch scratch) {
        double[] values = ((DoubleVector) vector).values();
        int size = vector.size();
        double offset = 0;
        for (int row = 0; row < size; row++) {
            offset += values[row] - values[0];
        }
        double mean = values[0] + offset / size;
        double squares = 0;
        for (int row = 0; row < size; row++) {
            squares += (values[row] - mean) * (values[row] - mean);
        }
        combine(group, size, mean, squares);
    }

    private void combine(int group, double count, double mean, double squares) {
        int at = group * WIDTH;
        double share = count / (state[at] + count);
        double distance = mean - state[at + 1];
        state[at + 2] += squares + distance * state[at] * share * distance;
        state[at + 1] += distance * share;
        state[at] += count;
    }

    @Override
    public void merge(int[] groups, Batch states) {
        double[] counts = States.doubles(states, 0);
        double[] means = States.doubles(states, 1);
        double[] squares = States.doubles(states, 2);
        for (int row = 0; row < states.size(); row++) {
            if (counts[row] > 0) {
                combine(groups[row], counts[row], means[row], squares[row]);
            }
        }
    }

    @Override
    public List<Vector> states(int from, int count, Scratch scratch) {
        return IntStream.range(0, WIDTH)
                .<Vector>mapToObj(field -> States.column(state, WIDTH, field, from, count, scratch))
                .toList();
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        double[] results = scratch.doubles(count);
        byte[] undefined = scratch.bytes(count);
        for (int i = 0; i < count; i++) {
            double divisor = state[(from + i) * WIDTH] - (sample ? 1 : 0);
            double variance = state[(from + i) * WIDTH + 2] / divisor;
            results[i] = root ? Math.sqrt(variance) : variance;
            undefined[i] = (byte) (divisor <= 0 ? 1 : 0);
        }
        return new DoubleVector(results, States.ifAny(undefined, count), count);
    }

    @Override
    public long bytes() {
        return (long) state.length * Double.BYTES;
    }
}
