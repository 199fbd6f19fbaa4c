package dev.rowan.engine.aggregate;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.simd.LongKernels;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sum or average of whole numbers. It counts how often a sum wrapped around, so that the order of the rows cannot
 * matter: only a final sum that does not fit is an error, and an average never is.
 */
final class LongSum extends NullSkipping {
    static final List<DataType> STATE = List.of(DataType.LONG, DataType.LONG, DataType.LONG);

    private final boolean average;
    /** Each group's sum and count. */
    private long[] state = new long[0];
    private long @Nullable [] wraps;
    /** No sum is further from 0 than this, which shows for most data that none can have wrapped. */
    private double reach;

    LongSum(boolean average) {
        this.average = average;
    }

    @Override
    public void grow(int groupCount) {
        state = Arrays.copyOf(state, Math.multiplyExact(groupCount, 2));
        wraps = wraps == null ? null : Arrays.copyOf(wraps, groupCount);
    }

    @Override
    void addValues(int[] groups, Vector vector, Scratch scratch) {
        LongVector longs = (LongVector) vector;
        long[] values = longs.values();
        long[] sums = state;
        if (mayWrap(longs)) {
            for (int row = 0; row < longs.size(); row++) {
                addChecked(groups[row], values[row], 1);
            }
            return;
        }
        for (int row = 0; row < longs.size(); row++) {
            int at = groups[row] * 2;
            sums[at] += values[row];
            sums[at + 1]++;
        }
    }

    @Override
    void addValues(int group, Vector vector, Scratch scratch) {
        LongVector longs = (LongVector) vector;
        long[] values = longs.values();
        long sum = LongKernels.sum(values, longs.size());
        addChecked(group, sum, longs.size());
        if (mayWrap(longs)) {
            // The high halves give the true sum to far better than the 2^64 by which the wrapped one can be off.
            double estimate = LongKernels.sumOfHighHalves(values, longs.size()) * 0x1p32;
            addWraps(group, Math.round((estimate - sum) / 0x1p64));
        }
    }

    @Override
    public boolean add(int group, Summary values) {
        reach += Math.abs((double) values.sum());
        addChecked(group, values.sum(), values.count());
        return true;
    }

    private boolean mayWrap(LongVector values) {
        LongVector bounded = values.withBounds();
        reach += Math.max(Math.abs((double) bounded.min()), Math.abs((double) bounded.max())) * values.size();
        return reach > 0x1p62;
    }

    private void addChecked(int group, long value, long count) {
        long before = state[group * 2];
        long sum = before + value;
        if (((before ^ sum) & (value ^ sum)) < 0) {
            addWraps(group, Long.signum(value));
        }
        state[group * 2] = sum;
        state[group * 2 + 1] += count;
    }

    private void addWraps(int group, long count) {
        if (wraps == null) {
            wraps = new long[state.length / 2];
        }
        wraps[group] += count;
    }

    @Override
    public void merge(int[] groups, Batch states) {
        long[] sums = States.longs(states, 0);
        long[] counts = States.longs(states, 1);
        long[] wrapCounts = States.longs(states, 2);
        mayWrap(new LongVector(sums, null, states.size()));
        for (int row = 0; row < states.size(); row++) {
            addChecked(groups[row], sums[row], counts[row]);
            if (wrapCounts[row] != 0) {
                addWraps(groups[row], wrapCounts[row]);
            }
        }
    }

    @Override
    public List<Vector> states(int from, int count, Scratch scratch) {
        return List.of(
                States.column(state, 2, 0, from, count, scratch),
                States.column(state, 2, 1, from, count, scratch),
                wraps == null
                        ? Vector.repeat(DataType.LONG, 0L, count, scratch)
                        : States.column(wraps, 1, 0, from, count, scratch));
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        byte[] empty = scratch.bytes(count);
        for (int i = 0; i < count; i++) {
            empty[i] = (byte) ((state[(from + i) * 2 + 1] - 1) >>> 63);
        }
        long[] sums = States.column(state, 2, 0, from, count, scratch).values();
        if (average) {
            double[] means = scratch.doubles(count);
            for (int i = 0; i < count; i++) {
                means[i] = (sums[i] + (wraps == null ? 0 : wraps[from + i] * 0x1p64)) / state[(from + i) * 2 + 1];
            }
            return new DoubleVector(means, States.ifAny(empty, count), count);
        }
        for (int i = 0; wraps != null && i < count; i++) {
            if (wraps[from + i] != 0) {
                throw RowanException.invalid("A sum overflows a 64-bit integer. Cast its argument to DOUBLE");
            }
        }
        return new LongVector(sums, States.ifAny(empty, count), count);
    }

    @Override
    public long bytes() {
        return ((long) state.length + (wraps == null ? 0 : wraps.length)) * Long.BYTES;
    }
}
