package dev.rowan.engine.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives each distinct string one id, counting up from 1, in a dictionary of its own. For one thread. */
public final class StringPool {
    private final HeapDictionary dictionary = new HeapDictionary();
    /** Open addressing. A slot is the hash above the id, so that most mismatches never touch the string. */
    private long[] slots = new long[16];

    public Dictionary dictionary() {
        return dictionary;
    }

    public int intern(@Nullable String value) {
        if (value == null) {
            return Dictionary.NULL_ID;
        }
        byte[] bytes = value.getBytes(UTF_8);
        return intern(bytes, 0, bytes.length);
    }

    public int intern(Dictionary source, int id) {
        if (id == Dictionary.NULL_ID) {
            return Dictionary.NULL_ID;
        }
        DictionaryPage page = source.page(id);
        return intern(page.bytes(), page.start(id), page.end(id), source.hash(id));
    }

    public int intern(byte[] bytes, int from, int to) {
        return intern(bytes, from, to, Hashes.ofBytes(bytes, from, to));
    }

    /** A new id without a lookup, for a caller to whom a repeat does no harm. No later lookup finds it. */
    public int append(Dictionary source, int id) {
        return dictionary.add(source, id);
    }

    /** Writes the id of each row's string. */
    public void intern(StringVector strings, int[] ids, Scratch scratch) {
        Dictionary source = strings.dictionary();
        int[] sourceIds = strings.ids();
        int size = strings.size();
        int[] hashes = scratch.ints(size);
        // Short loops without unpredictable branches let the cache misses of many rows overlap.
        for (int row = 0; row < size; row++) {
            hashes[row] = source.hash(sourceIds[row]);
        }
        for (int row = 0; row < size; row++) {
            long entry = slots[hashes[row] & (slots.length - 1)];
            int difference = (int) (entry >>> 32) ^ hashes[row];
            ids[row] = (int) entry & ~((difference | -difference) >> 31);
        }
        for (int row = 0; row < size; row++) {
            int id = sourceIds[row];
            DictionaryPage page = source.page(id);
            if (id == Dictionary.NULL_ID) {
                ids[row] = Dictionary.NULL_ID;
            } else if (ids[row] == Dictionary.NULL_ID || !holds(ids[row], page.bytes(), page.start(id), page.end(id))) {
                ids[row] = intern(page.bytes(), page.start(id), page.end(id), hashes[row]);
            }
        }
    }

    private int intern(byte[] bytes, int from, int to, int hash) {
        int slot = probe(bytes, from, to, hash);
        if (slots[slot] != 0) {
            return (int) slots[slot];
        }
        int id = dictionary.add(bytes, from, to);
        slots[slot] = (long) hash << 32 | id;
        if (id * 2 > slots.length) {
            slots = Hashes.grown(slots);
        }
        return id;
    }

    /** The id of an entry of another dictionary, or -1. Any number of threads may call it while nobody interns. */
    public int find(Dictionary source, int id) {
        if (id == Dictionary.NULL_ID) {
            return Dictionary.NULL_ID;
        }
        DictionaryPage page = source.page(id);
        long entry = slots[probe(page.bytes(), page.start(id), page.end(id), source.hash(id))];
        return entry == 0 ? -1 : (int) entry;
    }

    private int probe(byte[] bytes, int from, int to, int hash) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0 || ((int) (entry >>> 32) == hash && holds((int) entry, bytes, from, to))) {
                return slot;
            }
        }
    }

    private boolean holds(int id, byte[] bytes, int from, int to) {
        DictionaryPage page = dictionary.page(id);
        return Arrays.equals(page.bytes(), page.start(id), page.end(id), bytes, from, to);
    }

    public long bytes() {
        return dictionary.bytes() + (long) slots.length * Long.BYTES;
    }
}
