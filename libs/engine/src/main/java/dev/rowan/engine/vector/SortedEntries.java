package dev.rowan.engine.vector;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The distinct strings of a vector, in order.
 *
 * @param ids an id in the vector's dictionary for each, with null's first whether or not a row is null
 * @param ranks for each row, the position of its string in {@code ids}
 */
public record SortedEntries(int[] ids, int[] ranks) {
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
        BitSet repeats = dictionary.sorted() ? new BitSet() : EntrySort.sort(dictionary, ids, count);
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
}
