package dev.rowan.segments.sink;

import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;

/** Gives the strings of many dictionaries ids in one, so that a string which repeats is sorted only once. */
final class DictionaryMerger {
    /** Once this many lookups have found next to nothing, the strings are taken to be unique, and just copied. */
    private static final int TRIAL_LOOKUPS = 1 << 15;
    private static final int LOOKUPS_PER_FIND = 32;
    /** Marking the entries in use takes a bit for each, which does not pay for a few rows of a vast dictionary. */
    private static final int MAX_ENTRIES_PER_ROW = 256;
    private static final int MIN_ROWS_PER_ENTRY = 4;

    private final StringPool pool = new StringPool();
    private final Scratch scratch = new Scratch();
    private final Scratch blockScratch = new Scratch();
    private long lookups;
    private long finds;

    Dictionary dictionary() {
        return pool.dictionary();
    }

    /** Replaces a range of ids into the source by ids into the merged dictionary. */
    void translate(Dictionary source, int[] ids, int from, int to) {
        scratch.reset();
        if (source.size() <= (to - from) / MIN_ROWS_PER_ENTRY) {
            int[] entries = Rows.sequence(0, source.size(), scratch);
            merge(source, entries, 0, source.size());
            for (int row = from; row < to; row++) {
                ids[row] = entries[ids[row]];
            }
        } else if (source.size() / MAX_ENTRIES_PER_ROW > to - from) {
            merge(source, ids, from, to);
        } else {
            translateUsed(source, ids, from, to);
        }
    }

    /** Reads each entry in use once, and in the order in which they lie in memory. */
    private void translateUsed(Dictionary source, int[] ids, int from, int to) {
        long[] used = new long[Math.ceilDiv(source.size(), Long.SIZE)];
        for (int row = from; row < to; row++) {
            used[ids[row] >>> 6] |= 1L << ids[row];
        }
        int[] usedBefore = scratch.ints(used.length);
        int[] entries = scratch.ints(to - from);
        int count = 0;
        for (int word = 0; word < used.length; word++) {
            usedBefore[word] = count;
            for (long bits = used[word]; bits != 0; bits &= bits - 1) {
                entries[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        merge(source, entries, 0, count);
        for (int row = from; row < to; row++) {
            int id = ids[row];
            ids[row] = entries[usedBefore[id >>> 6] + Long.bitCount(used[id >>> 6] & ((1L << id) - 1))];
        }
    }

    private void merge(Dictionary source, int[] ids, int from, int to) {
        int known = pool.dictionary().size();
        boolean unique = lookups >= TRIAL_LOOKUPS && finds * LOOKUPS_PER_FIND < lookups;
        for (int start = from; start < to; start += Dictionary.PREFETCHED) {
            int count = Math.min(to - start, Dictionary.PREFETCHED);
            source.prefetch(ids, start, start + count);
            if (unique) {
                for (int i = start; i < start + count; i++) {
                    ids[i] = pool.append(source, ids[i]);
                }
            } else {
                blockScratch.reset();
                int[] merged = blockScratch.ints(count);
                pool.intern(new StringVector(ids, source, to).slice(start, count, blockScratch), merged, blockScratch);
                System.arraycopy(merged, 0, ids, start, count);
            }
        }
        // The first dictionary proves nothing, as it may well hold each of its strings once.
        if (!unique && known > Dictionary.NULL_ID + 1) {
            lookups += to - from;
            finds += to - from - (pool.dictionary().size() - known);
        }
    }
}
