package dev.rowan.engine.vector;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Sorts a dictionary's ids by their strings. It sorts longs that hold a few bytes of text above the id, and then each
 * run of ties by its next bytes. A round reads the text of all its runs first, so that their cache misses overlap.
 */
final class EntrySort {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    /** Between text and id: how many bytes the string had left, or one more than a key holds. */
    private static final int LENGTH_BITS = 3;
    private static final int MAX_KEY_BYTES = 6;
    /** A run is its start, its end, and how many bytes its strings share. */
    private static final int RUN_INTS = 3;

    private final Dictionary dictionary;
    private final int[] ids;
    private final long[] keys;
    private final int idBits;
    private final int keyBytes;
    private final RadixSort radixSort;
    private final BitSet repeats = new BitSet();

    private EntrySort(Dictionary dictionary, int[] ids, int count) {
        this.dictionary = dictionary;
        this.ids = ids;
        keys = new long[count];
        idBits = Integer.SIZE - Integer.numberOfLeadingZeros(dictionary.size());
        keyBytes = Math.min((Long.SIZE - 1 - idBits - LENGTH_BITS) / Byte.SIZE, MAX_KEY_BYTES);
        radixSort = new RadixSort(keys);
    }

    /** Sorts ascending ids from the second on, and returns the positions whose string equals the one before. */
    static BitSet sort(Dictionary dictionary, int[] ids, int count) {
        EntrySort sort = new EntrySort(dictionary, ids, count);
        for (IntArrayList runs = IntArrayList.of(1, count, 0); !runs.isEmpty(); ) {
            for (int run = 0; run < runs.size(); run += RUN_INTS) {
                sort.readKeys(runs.getInt(run), runs.getInt(run + 1), runs.getInt(run + 2));
            }
            IntArrayList ties = new IntArrayList();
            for (int run = 0; run < runs.size(); run += RUN_INTS) {
                sort.sortRun(runs.getInt(run), runs.getInt(run + 1), runs.getInt(run + 2), ties);
            }
            runs = ties;
        }
        return sort.repeats;
    }

    private void readKeys(int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            int id = ids[i];
            DictionaryPage page = dictionary.page(id);
            int start = page.start(id) + depth;
            int left = Math.min(page.end(id) - start, keyBytes + 1);
            long text = wordAt(page.bytes(), start) & ~(-1L >>> (left * Byte.SIZE));
            keys[i] = (text >>> (Long.SIZE - keyBytes * Byte.SIZE) << LENGTH_BITS | left) << idBits | id;
        }
    }

    private static long wordAt(byte[] bytes, int at) {
        return at <= bytes.length - Long.BYTES
                ? (long) WORDS.get(bytes, at)
                : (long) WORDS.get(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
    }

    private void sortRun(int from, int to, int depth, IntArrayList ties) {
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= keys[i] ^ keys[from];
        }
        boolean allTie = differing >>> idBits == 0;
        if (!allTie) {
            radixSort.sort(from, to, idBits, Long.SIZE - Long.numberOfLeadingZeros(differing));
        }
        for (int start = from, end = from; start < to; start = end) {
            for (; end < to && (keys[end] ^ keys[start]) >>> idBits == 0; end++) {
                ids[end] = (int) (keys[end] & ((1L << idBits) - 1));
            }
            if (end - start == 1) {
                continue;
            }
            if ((keys[start] >>> idBits & ((1 << LENGTH_BITS) - 1)) <= keyBytes) {
                repeats.set(start + 1, end);
            } else {
                ties.add(start);
                ties.add(end);
                ties.add(allTie ? sharedBytes(start, end, depth + keyBytes) : depth + keyBytes);
            }
        }
    }

    /** Passes a long common start in one round. */
    private int sharedBytes(int from, int to, int depth) {
        DictionaryPage first = dictionary.page(ids[from]);
        int start = first.start(ids[from]) + depth;
        int shared = first.end(ids[from]) - start;
        for (int i = from + 1; i < to && shared > 0; i++) {
            DictionaryPage page = dictionary.page(ids[i]);
            int mismatch = Arrays.mismatch(
                    first.bytes(), start, start + shared, page.bytes(), page.start(ids[i]) + depth, page.end(ids[i]));
            shared = mismatch < 0 ? shared : mismatch;
        }
        return depth + shared;
    }
}
