package dev.rowan.engine.vector;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The distinct strings of a vector, in order.
 *
 * @param ids an id in the vector's dictionary for each, with null's first whether or not a row is null
 * @param ranks for each row, the position of its string in {@code ids}
 */
public record SortedEntries(int[] ids, int[] ranks) {
    /** A byte plus one, so that the end of a string sorts first. */
    private static final int DIGIT_BITS = 9;

    public static SortedEntries of(StringVector strings) {
        Dictionary dictionary = strings.dictionary();
        int[] rowIds = strings.ids();
        int[] rankOfId = new int[dictionary.size()];
        for (int row = 0; row < strings.size(); row++) {
            rankOfId[rowIds[row]] = 1;
        }
        int[] ids = new int[Math.min(rankOfId.length, strings.size() + 1) + 1];
        int count = 1;
        for (int id = Dictionary.NULL_ID + 1; id < rankOfId.length; id++) {
            ids[count] = id;
            count += rankOfId[id];
        }
        BitSet repeats = dictionary.sorted() ? new BitSet() : sort(dictionary, ids, count);
        int rank = 0;
        rankOfId[Dictionary.NULL_ID] = 0;
        for (int i = 1; i < count; i++) {
            rank += repeats.get(i) ? 0 : 1;
            rankOfId[ids[i]] = rank;
            ids[rank] = ids[i];
        }
        int[] ranks = new int[strings.size()];
        for (int row = 0; row < ranks.length; row++) {
            ranks[row] = rankOfId[rowIds[row]];
        }
        return new SortedEntries(Arrays.copyOf(ids, rank + 1), ranks);
    }

    /**
     * Sorts longs that hold a few bytes of text above the id, then each run of ties by its next bytes. Returns the
     * positions whose string equals the one before.
     */
    private static BitSet sort(Dictionary dictionary, int[] ids, int count) {
        int idBits = Integer.SIZE - Integer.numberOfLeadingZeros(dictionary.size());
        int digits = (Long.SIZE - 1 - idBits) / DIGIT_BITS;
        long[] keys = new long[count];
        BitSet repeats = new BitSet();
        IntArrayList runs = IntArrayList.of(1, count, 0);
        while (!runs.isEmpty()) {
            int depth = runs.popInt();
            int to = runs.popInt();
            int from = runs.popInt();
            for (int i = from; i < to; i++) {
                keys[i] = digitsOf(dictionary.page(ids[i]), ids[i], depth, digits) << idBits | ids[i];
            }
            Arrays.sort(keys, from, to);
            for (int start = from, end = from; start < to; start = end) {
                for (; end < to && (keys[end] ^ keys[start]) >>> idBits == 0; end++) {
                    ids[end] = (int) (keys[end] & ((1L << idBits) - 1));
                }
                if ((keys[start] >>> idBits & ((1 << DIGIT_BITS) - 1)) == 0) {
                    repeats.set(start + 1, end);
                } else if (end - start > 1) {
                    runs.push(start);
                    runs.push(end);
                    runs.push(depth + digits);
                }
            }
        }
        return repeats;
    }

    private static long digitsOf(DictionaryPage page, int id, int depth, int digits) {
        long key = 0;
        int end = page.end(id);
        for (int at = page.start(id) + depth, digit = 0; digit < digits; at++, digit++) {
            key = key << DIGIT_BITS | (at < end ? (page.bytes()[at] & 0xFF) + 1 : 0);
        }
        return key;
    }
}
