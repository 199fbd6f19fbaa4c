package dev.rowan.engine.aggregate.collect;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/** The rows that each group has been given: one store for all groups, and a chain through it for each. */
final class CollectedRows {
    /** The most rows that one group may collect. */
    static final int MAX_PER_GROUP = 10_000_000;

    private static final int BYTES_PER_VALUE = 12;

    private final String function;
    private final BatchBuilder store;
    private final IntArrayList previous = new IntArrayList();
    private int[] last = {};
    private int[] counts = {};
    private long storeBytes;

    CollectedRows(String function, List<DataType> types) {
        this.function = function;
        this.store = new BatchBuilder(types);
    }

    void grow(int groupCount) {
        if (groupCount > counts.length) {
            last = Arrays.copyOf(last, groupCount);
            counts = Arrays.copyOf(counts, groupCount);
        }
    }

    void add(int[] groups, Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            int group = groups[row];
            if (++counts[group] > MAX_PER_GROUP) {
                throw RowanException.invalid("[%s] collects at most %,d values for one group", function, MAX_PER_GROUP);
            }
            previous.add(last[group]);
            last[group] = previous.size() - 1;
        }
        store.add(rows);
        for (Vector column : rows.columns()) {
            storeBytes += bytesOf(column);
        }
    }

    private static long bytesOf(Vector values) {
        return (long) values.size() * BYTES_PER_VALUE + switch (values) {
            case LongVector _, DoubleVector _ -> 0;
            case ObjectVector objects -> objects.bytes();
            case ArrayVector lists -> bytesOf(lists.elements());
            case StringVector strings -> textBytes(strings);
        };
    }

    private static long textBytes(StringVector strings) {
        long bytes = 0;
        for (int row = 0; row < strings.size(); row++) {
            int id = strings.ids()[row];
            bytes += id == Dictionary.NULL_ID ? 0 : strings.dictionary().page(id).length(id);
        }
        return bytes;
    }

    /** For each column, a list a group; null where the group has no rows. */
    List<ArrayVector> lists(int from, int count, Scratch scratch) {
        int[] offsets = scratch.ints(count + 1);
        byte[] nulls = scratch.bytes(count);
        offsets[0] = 0;
        for (int i = 0; i < count; i++) {
            offsets[i + 1] = offsets[i] + counts[from + i];
            nulls[i] = (byte) (counts[from + i] == 0 ? 1 : 0);
        }
        int[] positions = scratch.ints(offsets[count]);
        for (int i = 0; i < count; i++) {
            int row = last[from + i];
            for (int at = offsets[i + 1] - 1; at >= offsets[i]; at--) {
                positions[at] = row;
                row = previous.getInt(row);
            }
        }
        return store.build().gather(positions, offsets[count], scratch).columns().stream()
                .map(column -> new ArrayVector(offsets, column, nulls, count))
                .toList();
    }

    long bytes() {
        return storeBytes + (previous.size() + 2L * counts.length) * Integer.BYTES;
    }
}
