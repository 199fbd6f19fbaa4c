package dev.rowan.engine.group;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.Hashes;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The groups of one string key whose rows are all known beforehand, and use a short stretch of each dictionary. Each
 * entry that is used is read once, in the dictionary's order, and no text is copied.
 */
public final class StretchKeys implements GroupKeys {
    private final Map<Dictionary, Stretch> stretches = new LinkedHashMap<>();
    /** Open addressing. A slot is the hash above the group plus one. */
    private final long[] slots;
    private final DictionaryPage[] pages;
    private final int[] ids;
    private int size;
    private int nullGroup = -1;

    private static final class Stretch {
        private int first = Integer.MAX_VALUE;
        private int last;
        /** For each id from the first: 1 where it is used, until the groups take their places. */
        private int[] groups = new int[0];
    }

    /** Some consecutive rows of a vector. */
    public record Rows(StringVector strings, int from, int to) {}

    public StretchKeys(List<Rows> allRows) {
        allRows.forEach(this::widenStretch);
        stretches.values().forEach(stretch -> stretch.groups = new int[stretch.last - stretch.first + 1]);
        int used = allRows.stream().mapToInt(this::markUsed).sum();
        slots = new long[Integer.highestOneBit(used + used / 2 + 1) * 2];
        pages = new DictionaryPage[used];
        ids = new int[used];
        stretches.forEach(this::number);
    }

    private void widenStretch(Rows rows) {
        Stretch stretch = stretches.computeIfAbsent(rows.strings().dictionary(), _ -> new Stretch());
        int[] rowIds = rows.strings().ids();
        int first = stretch.first;
        int last = stretch.last;
        for (int row = rows.from(); row < rows.to(); row++) {
            first = Math.min(first, rowIds[row]);
            last = Math.max(last, rowIds[row]);
        }
        stretch.first = first;
        stretch.last = last;
    }

    private int markUsed(Rows rows) {
        Stretch stretch = requireNonNull(stretches.get(rows.strings().dictionary()));
        int[] rowIds = rows.strings().ids();
        int marked = 0;
        for (int row = rows.from(); row < rows.to(); row++) {
            marked += 1 - stretch.groups[rowIds[row] - stretch.first];
            stretch.groups[rowIds[row] - stretch.first] = 1;
        }
        return marked;
    }

    private void number(Dictionary dictionary, Stretch stretch) {
        int[] used = new int[stretch.groups.length + 1];
        int count = 0;
        for (int id = stretch.first; id <= stretch.last; id++) {
            used[count] = id;
            count += stretch.groups[id - stretch.first];
        }
        int[] hashes = new int[count];
        for (int from = 0, to; from < count; from = to) {
            DictionaryPage page = dictionary.passingPage(used[from]);
            int lastId = page.lastWith(used[from]);
            for (to = from; to < count && used[to] <= lastId; to++) {
                hashes[to] = Hashes.ofBytes(page.bytes(), page.start(used[to]), page.end(used[to]));
            }
            for (int i = from; i < to; i++) {
                stretch.groups[used[i] - stretch.first] = groupOf(page, used[i], hashes[i]);
            }
        }
    }

    private int groupOf(DictionaryPage page, int id, int hash) {
        if (id == Dictionary.NULL_ID) {
            nullGroup = nullGroup < 0 ? newGroup(page, id) : nullGroup;
            return nullGroup;
        }
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0) {
                slots[slot] = (long) hash << Integer.SIZE | (size + 1);
                return newGroup(page, id);
            }
            int group = (int) entry - 1;
            if ((int) (entry >>> Integer.SIZE) == hash && page.holdsSame(id, pages[group], ids[group])) {
                return group;
            }
        }
    }

    private int newGroup(DictionaryPage page, int id) {
        pages[size] = page;
        ids[size] = id;
        return size++;
    }

    @Override
    public void add(Batch keys, int[] groups) {
        StringVector strings = (StringVector) keys.column(0);
        Stretch stretch = requireNonNull(stretches.get(strings.dictionary()));
        for (int row = 0; row < strings.size(); row++) {
            groups[row] = stretch.groups[strings.ids()[row] - stretch.first];
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector key(int key, int from, int count, Scratch scratch) {
        HeapDictionary text = new HeapDictionary();
        int[] copies = scratch.ints(count);
        for (int group = from; group < from + count; group++) {
            DictionaryPage page = pages[group];
            copies[group - from] = group == nullGroup
                    ? Dictionary.NULL_ID
                    : text.add(page.bytes(), page.start(ids[group]), page.end(ids[group]));
        }
        return new StringVector(copies, text, count);
    }

    @Override
    public long bytes() {
        return (long) (slots.length + ids.length) * Long.BYTES;
    }

    @Override
    public boolean hashedLastBatch() {
        return false;
    }
}
