package dev.rowan.engine.group;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows of keys into dense group ids, in which null is a key like any other. One thread adds to it. */
public final class GroupTable implements GroupKeys {
    /** Finding more groups than this anew in each segment costs more than translating every row's strings. */
    private static final int MANY_GROUPS = 4096;

    private final List<DataType> types;
    private final KeyLayout layout;
    private final MergedKeys mergedKeys;
    /** Whether its keys are all over their range, so that a place for each code would stay empty. */
    private final boolean scattered;
    /** The keys that have met a second dictionary after adopting one. */
    private final BitSet unmerged = new BitSet();
    private final @Nullable KeyRange range;
    private final Finder inserter;
    private @Nullable ValueIds[] valueIds;
    private KeyIndex index;

    public GroupTable(List<DataType> types) {
        this(types, 8, types.size() == 1 && !types.getFirst().isNumeric(), false);
    }

    /** For a table that may hold only a small part of a dictionary's strings. */
    public GroupTable(List<DataType> types, int expectedGroups) {
        this(types, expectedGroups, false, false);
    }

    /** For one of many partitions by hash. */
    public static GroupTable ofPartition(List<DataType> types, int expectedGroups) {
        return new GroupTable(types, expectedGroups, false, true);
    }

    private GroupTable(List<DataType> types, int expectedGroups, boolean byId, boolean scattered) {
        this.scattered = scattered;
        this.range = !scattered && types.equals(List.of(DataType.LONG)) ? new KeyRange() : null;
        this.types = types;
        this.layout = new KeyLayout(types);
        this.mergedKeys = new MergedKeys(types.size());
        this.valueIds = newValueIds(types);
        this.index = byId ? new IdIndex(expectedGroups) : new HashIndex(layout.widthWithoutNulls(), expectedGroups);
        this.inserter = new Finder(true, types.size());
    }

    private static @Nullable ValueIds[] newValueIds(List<DataType> types) {
        @Nullable ValueIds[] ids = new ValueIds[types.size()];
        for (int key = 0; key < ids.length; key++) {
            ids[key] = types.get(key).isNumeric() ? null : new ValueIds(types.get(key));
        }
        return ids;
    }

    /** Writes each row's group, giving new keys the next ids. */
    @Override
    public void add(Batch keys, int[] groups) {
        List<Vector> columns = keys.columns();
        BitSet foreign = new BitSet(0);
        boolean firstNull = false;
        for (int key = 0; key < columns.size(); key++) {
            ValueIds ids = valueIds[key];
            if (ids == null) {
                firstNull |= index.width < layout.width() && Nulls.of(columns.get(key), keys.scratch()) != null;
            } else if (!unmerged.get(key) && columns.get(key) instanceof StringVector strings) {
                StringVector translated = mergedKeys.translate(key, strings, keys.scratch());
                columns.set(key, translated);
                foreign.set(key, !ids.accepts(translated.dictionary(), size() == 0));
            }
        }
        if (firstNull) {
            rebuild(new HashIndex(layout.width(), size()), foreign);
        } else if (!foreign.isEmpty()) {
            rebuild(emptyIndex(), foreign);
        } else if (range != null && index.width == 1) {
            rebuild(range.indexFor((LongVector) columns.getFirst(), index), foreign);
        }
        int before = size();
        inserter.find(Batch.of(columns, keys.size(), keys.scratch()), groups);
        if (before <= MANY_GROUPS && size() > MANY_GROUPS) {
            mergedKeys.insist();
        }
    }

    /**
     * Adds every group again, in order, to a more general table. A table begins with no words for null bits, and with
     * the ids of a merged dictionary as its own, because most keys never need more.
     */
    private void rebuild(@Nullable KeyIndex empty, BitSet givenUp) {
        if (empty == null) {
            return;
        }
        KeyIndex oldIndex = index;
        @Nullable ValueIds[] oldIds = valueIds;
        index = empty;
        unmerged.or(givenUp);
        valueIds = oldIds.clone();
        givenUp.stream().forEach(key -> valueIds[key] = new ValueIds(types.get(key)));
        Scratch scratch = new Scratch();
        for (int start = 0; start < oldIndex.size; start += Batch.MAX_ROWS) {
            scratch.reset();
            int from = start;
            int rows = Math.min(Batch.MAX_ROWS, oldIndex.size - from);
            Batch keys = Batch.lazy(
                    types.size(), rows, scratch, key -> key(key, oldIndex, oldIds[key], from, rows, scratch));
            inserter.hash(keys, scratch.ints(rows), false);
        }
    }

    private KeyIndex emptyIndex() {
        return index instanceof IdIndex ? new IdIndex(size()) : new HashIndex(index.width, size());
    }

    @Override
    public boolean indexesNumbers() {
        return range != null && index instanceof IdIndex;
    }

    /** Whether tables can group this dictionary's ids without reading their text again. */
    public static boolean remembers(Dictionary dictionary) {
        return MergedDictionary.serves(dictionary);
    }

    @Override
    public boolean hashedLastBatch() {
        return inserter.hashedLastBatch;
    }

    /** A reader for one thread. Any number may be used at once, after the last {@link #add}. */
    public synchronized Finder finder() {
        BitSet adopted = new BitSet();
        for (int key = 0; key < valueIds.length; key++) {
            ValueIds ids = valueIds[key];
            adopted.set(key, ids != null && ids.hasAdopted());
        }
        if (!adopted.isEmpty()) {
            rebuild(emptyIndex(), adopted);
        }
        return new Finder(false, types.size());
    }

    @Override
    public int size() {
        return index.size;
    }

    @Override
    public long bytes() {
        long bytes = index.bytes() + inserter.dense.bytes();
        for (int key = 0; key < valueIds.length; key++) {
            ValueIds ids = valueIds[key];
            bytes += ids == null ? 0 : ids.bytes() + inserter.translations[key].bytes();
        }
        return bytes;
    }

    @Override
    public Vector key(int key, int from, int count, Scratch scratch) {
        return key(key, index, valueIds[key], from, count, scratch);
    }

    private Vector key(int key, KeyIndex source, @Nullable ValueIds ids, int from, int count, Scratch scratch) {
        return ids == null
                ? OrderedDoubles.decode(layout.numbers(key, source, from, count, scratch), types.get(key), scratch)
                : ids.valuesOf(layout.ids(key, source, from, count, scratch), count);
    }

    /** Looks keys up, remembering what it learnt about the dictionaries that it has met. */
    public final class Finder {
        private final boolean inserts;
        /** Keeps what was found for one segment's strings of use in the next. */
        private final @Nullable MergedKeys sought;
        private final DenseKeys dense;
        private final DenseKeys[] translations;
        private boolean hashedLastBatch;

        private Finder(boolean inserts, int keyCount) {
            this.inserts = inserts;
            this.sought = inserts ? null : new MergedKeys(keyCount);
            this.dense = new DenseKeys(keyCount);
            this.translations = new DenseKeys[keyCount];
            Arrays.setAll(translations, _ -> new DenseKeys(1));
        }

        /** Writes each row's group, or -1 where the table lacks its keys. */
        public void find(Batch given, int[] groups) {
            if (given.size() == 0) {
                return;
            }
            Batch keys = sought == null ? given : sought.translate(given);
            ValueIds only = valueIds.length == 1 ? valueIds[0] : null;
            if (index instanceof IdIndex byId && only != null && only.hasAdopted()) {
                byId.add((StringVector) keys.column(0), groups, keys.scratch());
                return;
            }
            if (indexesNumbers()) {
                hashedLastBatch = false;
                hash(keys, groups, false);
                return;
            }
            hashedLastBatch = scattered || !dense.lookUp(keys, groups, (positions, count, answers) ->
                    hash(keys.gather(positions, count, keys.scratch()), answers, types.size() > 1));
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
            long[][] words = layout.newWords(anyNull ? layout.width() : index.width, rows, scratch);
            for (int key = 0; key < valueIds.length; key++) {
                ValueIds ids = valueIds[key];
                if (ids == null) {
                    layout.putNumbers(key, OrderedDoubles.encode(keys.column(key), scratch), words, scratch);
                } else {
                    layout.putIds(key, idsOf(key, ids, keys.column(key), idsRepeat, scratch), rows, words);
                }
            }
            index.lookUp(words, rows, inserts, groups, scratch);
            for (int word = index.width; word < words.length; word++) {
                for (int row = 0; row < rows; row++) {
                    groups[row] = words[word][row] == 0 ? groups[row] : -1;
                }
            }
        }

        private int[] idsOf(int key, ValueIds known, Vector values, boolean idsRepeat, Scratch scratch) {
            if (known.hasAdopted()) {
                return ((StringVector) values).ids();
            }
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
