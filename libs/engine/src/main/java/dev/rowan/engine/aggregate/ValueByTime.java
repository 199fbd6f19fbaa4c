package dev.rowan.engine.aggregate;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * The value, null or not, at the earliest or latest time. Among equal times the earliest takes the lesser value and the
 * latest the greater, so that the order of the rows cannot matter. Rows without a time are ignored.
 */
final class ValueByTime implements Accumulator {
    private static final long NO_TIME = Long.MIN_VALUE;

    /** All ones for the earliest: flipping a time's bits reverses the order. */
    private final long flip;
    private final HeldValues held;
    /** Flipped. */
    private long[] times = new long[0];

    ValueByTime(boolean latest, DataType type) {
        this.flip = latest ? 0 : -1;
        this.held = HeldValues.of(type);
    }

    @Override
    public void grow(int groupCount) {
        int before = times.length;
        times = Arrays.copyOf(times, groupCount);
        Arrays.fill(times, before, groupCount, NO_TIME);
        held.grow(groupCount);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        LongVector rowTimes = (LongVector) arguments.column(1);
        long[] instants = rowTimes.values();
        byte[] nulls = rowTimes.nulls();
        long[] best = times;
        int size = arguments.size();
        int row = 0;
        // The values are not even decoded where no row of the batch can win.
        while (row < size && (instants[row] ^ flip) < best[groups[row]]) {
            row++;
        }
        if (row == size) {
            return;
        }
        Vector values = held.prepare(arguments.column(0), arguments.scratch());
        for (; row < size; row++) {
            int group = groups[row];
            long time = instants[row] ^ flip;
            if (time >= best[group] && (nulls == null || nulls[row] == 0)
                    && (time > best[group] || winsTie(values, row, group))) {
                best[group] = time;
                held.set(group, values, row);
            }
        }
    }

    private boolean winsTie(Vector values, int row, int group) {
        int order = held.compare(values, row, group);
        return flip == 0 ? order > 0 : order < 0;
    }

    @Override
    public void merge(int[] groups, Batch states) {
        add(groups, states);
    }

    @Override
    public List<Vector> states(int from, int count, Scratch scratch) {
        long[] instants = scratch.longs(count);
        byte[] empty = scratch.bytes(count);
        for (int i = 0; i < count; i++) {
            instants[i] = times[from + i] ^ flip;
            empty[i] = (byte) (times[from + i] == NO_TIME ? 1 : 0);
        }
        return List.of(finish(from, count, scratch), new LongVector(instants, States.ifAny(empty, count), count));
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        return held.read(from, count, scratch);
    }

    @Override
    public long bytes() {
        return held.bytes() + (long) times.length * Long.BYTES;
    }
}
