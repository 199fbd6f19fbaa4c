package dev.rowan.engine.aggregate.sketch;

import dev.rowan.engine.function.ValueCache;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Hashes values exactly as DataSketches does, once for each distinct string, and reduces each hash to the key that a
 * sketch keeps. Stored sketches depend on these keys, so they must never change.
 */
final class ValueKeys extends ValueCache {
    /** The key of a value that does not count. */
    static final long NONE = 0;

    private static final byte[] EMPTY_STRING_STAND_IN = {(byte) 0xFF};

    private final SketchKey kind;
    private final long emptyStringKey;
    private final LongArrayList keysByCode = LongArrayList.of(NONE);

    /** @param countsEmptyString false for DataSketches' own behaviour, which is to skip it */
    ValueKeys(SketchKey kind, boolean countsEmptyString) {
        this.kind = kind;
        this.emptyStringKey = countsEmptyString ? kind.of(EMPTY_STRING_STAND_IN, 0, 1) : NONE;
    }

    long[] of(Vector values, Scratch scratch) {
        long[] keys = scratch.longs(values.size());
        switch (values) {
            case StringVector strings -> ofStrings(strings, keys, scratch);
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

    private void ofStrings(StringVector strings, long[] keys, Scratch scratch) {
        int[] codes = codesOf(strings, scratch);
        long[] known = keysByCode.elements();
        for (int row = 0; row < strings.size(); row++) {
            keys[row] = codes == null ? keyOf(strings.dictionary(), strings.ids()[row]) : known[codes[row]];
        }
    }

    private long keyOf(Dictionary dictionary, int id) {
        if (id == Dictionary.NULL_ID) {
            return NONE;
        }
        DictionaryPage page = dictionary.page(id);
        return page.length(id) == 0 ? emptyStringKey : kind.of(page.bytes(), page.start(id), page.end(id));
    }

    @Override
    protected void compute(Batch values, int[] results) {
        StringVector strings = (StringVector) values.column(0);
        for (int row = 0; row < strings.size(); row++) {
            results[row] = keysByCode.size();
            keysByCode.add(keyOf(strings.dictionary(), strings.ids()[row]));
        }
    }

    @Override
    protected long resultBytes() {
        return (long) keysByCode.size() * Long.BYTES;
    }

    @Override
    protected void forget() {
        keysByCode.size(1);
    }
}
