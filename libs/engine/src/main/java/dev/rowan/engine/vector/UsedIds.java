package dev.rowan.engine.vector;

/**
 * The dictionary ids that some rows use, numbered afresh in order of appearance. Null keeps its id, used or not.
 *
 * @param ids each row's new id
 * @param originals the old id of each new one
 * @param count the number of new ids
 */
public record UsedIds(int[] ids, int[] originals, int count) {
    /** Up to this many dictionary entries a row, an array finds the ids faster than a hash table does. */
    private static final int DENSE_ENTRIES_PER_ROW = 16;

    public static UsedIds of(int[] source, int size, int dictionarySize) {
        int[] ids = new int[size];
        int[] originals = new int[Math.min(size + 1, dictionarySize)];
        int count = Dictionary.NULL_ID + 1;
        boolean dense = dictionarySize <= (long) size * DENSE_ENTRIES_PER_ROW;
        int[] slots = new int[dense ? dictionarySize : Integer.highestOneBit(size + 1) * 4];
        int mask = slots.length - 1;
        for (int row = 0; row < size; row++) {
            int id = source[row];
            if (id == Dictionary.NULL_ID) {
                continue;
            }
            int slot = id;
            if (!dense) {
                slot = (int) Hashes.mix(id) & mask;
                while (slots[slot] != 0 && originals[slots[slot]] != id) {
                    slot = (slot + 1) & mask;
                }
            }
            if (slots[slot] == 0) {
                originals[count] = id;
                slots[slot] = count++;
            }
            ids[row] = slots[slot];
        }
        return new UsedIds(ids, originals, count);
    }
}
