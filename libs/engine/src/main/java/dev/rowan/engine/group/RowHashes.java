package dev.rowan.engine.group;

import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.Hashes;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.Objects;

/** Hashes rows by value, the same in every process. Use the high bits to partition: tables use the low ones. */
public final class RowHashes {
    private static final long NULL_HASH = 0x5BD1E9955BD1E995L;

    private RowHashes() {}

    /** One hash a row, in an array of the batch's scratch. */
    public static long[] of(Batch keys) {
        int size = keys.size();
        long[] hashes = keys.scratch().longs(size);
        Arrays.fill(hashes, 0, size, 1);
        for (int column = 0; column < keys.width(); column++) {
            Vector vector = keys.column(column);
            switch (vector) {
                case LongVector _, DoubleVector _ -> addNumbers(OrderedDoubles.encode(vector, keys.scratch()), hashes);
                case StringVector strings -> addStrings(strings, hashes, keys.scratch());
                case ArrayVector _, ObjectVector _ -> {
                    for (int row = 0; row < size; row++) {
                        hashes[row] = Hashes.combine(hashes[row], Objects.hashCode(BoxedKey.of(vector.get(row))));
                    }
                }
            }
        }
        return hashes;
    }

    private static void addNumbers(LongVector numbers, long[] hashes) {
        long[] values = numbers.values();
        byte[] nulls = numbers.nulls();
        for (int row = 0; row < numbers.size(); row++) {
            hashes[row] = Hashes.combine(hashes[row], nulls != null && nulls[row] != 0 ? NULL_HASH : values[row]);
        }
    }

    private static void addStrings(StringVector strings, long[] hashes, Scratch scratch) {
        int[] ids = strings.ids();
        Dictionary dictionary = strings.dictionary();
        int entries = dictionary.size();
        if (entries < strings.size() / 2) {
            int[] ofId = scratch.ints(entries);
            for (int id = 0; id < entries; id++) {
                ofId[id] = dictionary.hash(id);
            }
            for (int row = 0; row < strings.size(); row++) {
                hashes[row] = Hashes.combine(hashes[row], ofId[ids[row]]);
            }
            return;
        }
        for (int row = 0; row < strings.size(); row++) {
            hashes[row] = Hashes.combine(hashes[row], dictionary.hash(ids[row]));
        }
    }
}
