package dev.rowan.engine.aggregate;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts rows, or the values of its argument that are not null. */
final class Count implements Accumulator {
    private long[] counts = new long[0];

    @Override
    public void grow(int groupCount) {
        counts = Arrays.copyOf(counts, groupCount);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        long[] totals = counts;
        int size = arguments.size();
        byte[] nulls = nullsOf(arguments);
        if (nulls == null) {
            for (int row = 0; row < size; row++) {
                totals[groups[row]]++;
            }
        } else {
            for (int row = 0; row < size; row++) {
                totals[groups[row]] += 1 - nulls[row];
            }
        }
    }

    @Override
    public void add(int group, Batch arguments) {
        byte[] nulls = nullsOf(arguments);
        int nullCount = 0;
        for (int row = 0; nulls != null && row < arguments.size(); row++) {
            nullCount += nulls[row];
        }
        counts[group] += arguments.size() - nullCount;
    }

    @Override
    public boolean add(int group, Summary values) {
        counts[group] += values.count();
        return true;
    }

    private static byte @Nullable [] nullsOf(Batch arguments) {
        return arguments.width() == 0 ? null : Nulls.of(arguments.column(0), arguments.scratch());
    }

    @Override
    public void merge(int[] groups, Batch states) {
        long[] partial = States.longs(states, 0);
        for (int row = 0; row < states.size(); row++) {
            counts[groups[row]] += partial[row];
        }
    }

    @Override
    public List<Vector> states(int from, int count, Scratch scratch) {
        return List.of(finish(from, count, scratch));
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        return States.column(counts, 1, 0, from, count, scratch);
    }

    @Override
    public long bytes() {
        return (long) counts.length * Long.BYTES;
    }
}
