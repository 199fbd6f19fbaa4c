package dev.rowan.engine.aggregate.sketch;

import dev.rowan.engine.function.ValueCache;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hashes values exactly as DataSketches does, once for each distinct string, and reduces each hash to the key that a
 * sketch keeps. Stored sketches depend on these keys, so they must never change.
 */
final class ValueKeys {
    /** The key of a value that does not count. */
    static final long NONE = 0;

    private static final byte[] EMPTY_STRING_STAND_IN = {(byte) 0xFF};
    private static final long[] NO_KEYS = {};

    /** A table of keys pays once a dictionary has supplied at least one row for this many of its entries. */
    private static final int ENTRIES_PER_ROW = 16;

    private final SketchKey kind;
    private final long emptyStringKey;
    private @Nullable Dictionary dictionary;
    private long rowsFromDictionary;
    private long[] keysById = NO_KEYS;

    /** @param countsEmptyString false for DataSketches' own behaviour, which is to skip it */
    ValueKeys(SketchKey kind, boolean countsEmptyString) {
        this.kind = kind;
        this.emptyStringKey = countsEmptyString ? kind.of(EMPTY_STRING_STAND_IN, 0, 1) : NONE;
    }

    long[] of(Vector values, Scratch scratch) {
        long[] keys = scratch.longs(values.size());
        switch (values) {
            case StringVector strings -> ofStrings(strings, keys);
            case LongVector longs -> {
                for (int row = 0; row < longs.size(); row++) {
                    keys[row] = longs.isNull(row) ? NONE : kind.of(longs.values()[row]);
                }
            }
            case DoubleVector doubles -> {
                for (int row = 0; row < doubles.size(); row++) {
                    // Adding zero turns -0.0 into 0.0.
                    long bits = Double.doubleToLongBits(doubles.values()[row] + 0.0);
                    keys[row] = doubles.isNull(row) ? NONE : kind.of(bits);
                }
            }
            case ArrayVector _, ObjectVector _ -> throw new IllegalArgumentException("Only scalars have keys");
        }
        return keys;
    }

    private void ofStrings(StringVector strings, long[] keys) {
        Dictionary entries = strings.dictionary();
        if (!entries.equals(dictionary)) {
            dictionary = entries;
            rowsFromDictionary = 0;
            keysById = NO_KEYS;
        }
        rowsFromDictionary += strings.size();
        if (keysById.length < entries.size() && entries.size() <= ValueCache.MAX_ENTRIES
                && rowsFromDictionary * ENTRIES_PER_ROW >= entries.size()) {
            keysById = Arrays.copyOf(keysById, Math.max(entries.size(), keysById.length * 2));
        }
        long[] known = keysById;
        int[] ids = strings.ids();
        for (int row = 0; row < strings.size(); row++) {
            int id = ids[row];
            long key = id < known.length ? known[id] : NONE;
            if (key == NONE && id != Dictionary.NULL_ID) {
                DictionaryPage page = entries.page(id);
                key = page.length(id) == 0 ? emptyStringKey : kind.of(page.bytes(), page.start(id), page.end(id));
                if (id < known.length) {
                    known[id] = key;
                }
            }
            keys[row] = key;
        }
    }
}
