package dev.rowan.engine.group;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows of keys into dense group ids, in which null is a key like any other. One thread adds to it. */
public final class GroupTable {
    private final List<DataType> types;
    private final KeyLayout layout;
    private final @Nullable ValueIds[] valueIds;
    private final Finder inserter;
    private KeyIndex index;

    public GroupTable(List<DataType> types) {
        this(types, 8);
    }

    public GroupTable(List<DataType> types, int expectedGroups) {
        this.types = types;
        this.layout = new KeyLayout(types);
        this.valueIds = new ValueIds[types.size()];
        for (int key = 0; key < types.size(); key++) {
            valueIds[key] = types.get(key).isNumeric() ? null : new ValueIds(types.get(key));
        }
        boolean singleId = types.size() == 1 && !types.getFirst().isNumeric();
        this.index = singleId ? new IdIndex(expectedGroups) : newIndex(layout.widthWithoutNulls(), expectedGroups);
        this.inserter = new Finder(true, types.size());
    }

    private static KeyIndex newIndex(int width, int expectedGroups) {
        return width == 1 ? new WordIndex(expectedGroups) : new TupleIndex(width, expectedGroups);
    }

    /** Writes each row's group, giving new keys the next ids. */
    public void add(Batch keys, int[] groups) {
        inserter.find(keys, groups);
    }

    /** Whether the last batch that was added had to be hashed row by row. */
    public boolean hashedLastBatch() {
        return inserter.hashedLastBatch;
    }

    /** A reader for one thread. Any number may be used at once, after the last {@link #add}. */
    public Finder finder() {
        return new Finder(false, types.size());
    }

    public int size() {
        return index.size;
    }

    public long bytes() {
        long bytes = index.bytes() + inserter.dense.bytes();
        for (int key = 0; key < valueIds.length; key++) {
            ValueIds ids = valueIds[key];
            bytes += ids == null ? 0 : ids.bytes() + inserter.translations[key].bytes();
        }
        return bytes;
    }

    /** The keys of a range of groups. */
    public List<Vector> keys(int from, int count, Scratch scratch) {
        List<Vector> keys = new ArrayList<>(types.size());
        for (int key = 0; key < types.size(); key++) {
            keys.add(key(key, from, count, scratch));
        }
        return keys;
    }

    public Vector key(int key, int from, int count, Scratch scratch) {
        ValueIds ids = valueIds[key];
        return ids == null
                ? OrderedDoubles.decode(layout.numbers(key, index, from, count, scratch), types.get(key), scratch)
                : ids.valuesOf(layout.ids(key, index, from, count, scratch), count);
    }

    /** Most numeric keys are never null, so rows get their words for null bits only when the first null comes. */
    private void widenForNulls() {
        KeyIndex narrow = index;
        index = newIndex(layout.width(), narrow.size);
        Scratch scratch = new Scratch();
        for (int from = 0; from < narrow.size; from += Batch.MAX_ROWS) {
            scratch.reset();
            int rows = Math.min(Batch.MAX_ROWS, narrow.size - from);
            long[][] words = layout.newWords(layout.width(), rows, scratch);
            for (int word = 0; word < narrow.width; word++) {
                words[word] = scratch.longs(rows);
                for (int row = 0; row < rows; row++) {
                    words[word][row] = narrow.keys[(from + row) * narrow.width + word];
                }
            }
            index.lookUp(words, rows, true, scratch.ints(rows), scratch);
        }
    }

    /** Looks keys up, remembering what it learnt about the dictionaries that it has met. */
    public final class Finder {
        private final boolean inserts;
        private final DenseKeys dense;
        private final DenseKeys[] translations;
        private boolean hashedLastBatch;

        private Finder(boolean inserts, int keyCount) {
            this.inserts = inserts;
            this.dense = new DenseKeys(keyCount);
            this.translations = new DenseKeys[keyCount];
            Arrays.setAll(translations, _ -> new DenseKeys(1));
        }

        /** Writes each row's group, or -1 where the table lacks its keys. */
        public void find(Batch keys, int[] groups) {
            if (keys.size() == 0) {
                return;
            }
            hashedLastBatch = !dense.lookUp(keys, groups, (positions, count, answers) ->
                    hash(keys.gather(positions, count, keys.scratch()), answers, false));
            if (hashedLastBatch) {
                hash(keys, groups, types.size() > 1);
            }
        }

        private void hash(Batch keys, int[] groups, boolean idsRepeat) {
            Scratch scratch = keys.scratch();
            int rows = keys.size();
            boolean anyNull = false;
            for (int key = 0; key < valueIds.length; key++) {
                anyNull |= valueIds[key] == null && Nulls.of(keys.column(key), scratch) != null;
            }
            if (anyNull && inserts && index.width < layout.width()) {
                widenForNulls();
            }
            long[][] words = layout.newWords(anyNull ? layout.width() : index.width, rows, scratch);
            for (int key = 0; key < valueIds.length; key++) {
                ValueIds ids = valueIds[key];
                if (ids == null) {
                    layout.putNumbers(key, OrderedDoubles.encode(keys.column(key), scratch), words, scratch);
                } else {
                    layout.putIds(key, idsOf(key, ids, keys.column(key), idsRepeat, scratch), rows, words);
                }
            }
            index.lookUp(Arrays.copyOf(words, index.width), rows, inserts, groups, scratch);
            for (int word = index.width; word < words.length; word++) {
                for (int row = 0; row < rows; row++) {
                    groups[row] = words[word][row] == 0 ? groups[row] : -1;
                }
            }
        }

        private int[] idsOf(int key, ValueIds known, Vector values, boolean idsRepeat, Scratch scratch) {
            int[] ids = scratch.ints(values.size());
            boolean translated = idsRepeat && translations[key].lookUp(
                    Batch.of(List.of(values), values.size(), scratch), ids, (positions, count, answers) ->
                            known.idsOf(values.gather(positions, count, scratch), inserts, answers, scratch));
            if (!translated) {
                known.idsOf(values, inserts, ids, scratch);
            }
            return ids;
        }
    }
}
