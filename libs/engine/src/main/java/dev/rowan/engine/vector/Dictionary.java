package dev.rowan.engine.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbered UTF-8 strings, in pages. An entry never changes, so work on it may be cached by the dictionary's identity
 * and the id, though the dictionary may grow. Entries can repeat unless it is {@link #sorted}.
 */
public abstract class Dictionary {
    /** Stands for null in every dictionary. It has no bytes. */
    public static final int NULL_ID = 0;
    /** How many entries to {@link #prefetch} at once: few enough that they stay in the cache until they are used. */
    public static final int PREFETCHED = 256;

    /** A dictionary of up to this many entries stays in the processor's cache however its entries are read. */
    public static final int CACHED_ENTRIES = 16_384;

    /** Zeroing this many entries of a table costs about as much as hashing or copying one row's text. */
    private static final int ENTRIES_PER_ROW = 48;

    /** Whether a table with a place for each of these entries is worth making for that many rows. */
    public static boolean repaysTable(long entries, long rows) {
        return entries <= rows * ENTRIES_PER_ROW;
    }

    /** The number of ids, counting the one for null. */
    public abstract int size();

    /** Whether the entries are distinct and in the order of their bytes, and so of their code points. */
    public abstract boolean sorted();

    /** The page that holds the entry. */
    public abstract DictionaryPage page(int id);

    /** The same, for one pass over more pages than may fit in memory: it takes the place of no other page. */
    public DictionaryPage passingPage(int id) {
        return page(id);
    }

    /** The heap that a reference to this dictionary keeps alive. */
    public abstract long bytes();

    /** Names the stored column whose values in one segment these are, where they repeat enough to be worth merging. */
    public @Nullable String column() {
        return null;
    }

    public final @Nullable String get(int id) {
        if (id == NULL_ID) {
            return null;
        }
        DictionaryPage page = page(id);
        return new String(page.bytes(), page.start(id), page.length(id), UTF_8);
    }

    /** Reads a little of each of these entries, which is the only way to have many cache misses under way at once. */
    public final void prefetch(int[] ids, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            DictionaryPage page = page(ids[i]);
            int start = page.start(ids[i]);
            int end = page.end(ids[i]);
            sum += start < end ? page.bytes()[start] + page.bytes()[end - 1] : 0;
        }
        if (sum == Integer.MIN_VALUE) {
            // Hardly ever, but the compiler cannot know, and so must keep the reads.
            Thread.onSpinWait();
        }
    }

    /** Equal for equal strings, in any dictionary. */
    public int hash(int id) {
        DictionaryPage page = page(id);
        return Hashes.ofBytes(page.bytes(), page.start(id), page.end(id));
    }

    /** Orders two entries, neither of them null, by code point. */
    public final int compare(int id, Dictionary other, int otherId) {
        DictionaryPage page = other.page(otherId);
        return compare(id, page.bytes(), page.start(otherId), page.end(otherId));
    }

    public final int compare(int id, byte[] bytes, int from, int to) {
        DictionaryPage page = page(id);
        int start = page.start(id);
        int end = page.end(id);
        // Unrelated strings mostly differ at once, and the general comparison is slow to begin.
        int first = (start < end ? page.bytes()[start] & 0xFF : -1) - (from < to ? bytes[from] & 0xFF : -1);
        return first != 0 ? first : Arrays.compareUnsigned(page.bytes(), start, end, bytes, from, to);
    }

    /** In a sorted dictionary, the id of the value, or {@code -id - 1} for the id that it would have. */
    public final int search(byte[] value) {
        int low = NULL_ID + 1;
        int high = size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = compare(middle, value, 0, value.length);
            if (order == 0) {
                return middle;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }
}
