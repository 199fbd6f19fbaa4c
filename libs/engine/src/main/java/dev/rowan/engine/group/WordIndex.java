package dev.rowan.engine.group;

import dev.rowan.engine.vector.Hashes;
import dev.rowan.engine.vector.Scratch;

/** For one word: open addressing with the key in the slot, so that a hit touches one cache line. */
final class WordIndex extends KeyIndex {
    /** Pairs of a key and its group plus one. */
    private long[] slots;

    WordIndex(int expectedGroups) {
        super(1, expectedGroups);
        slots = new long[2 * slotsFor(expectedGroups)];
    }

    @Override
    void lookUp(long[][] words, int rows, boolean insert, int[] groups, Scratch scratch) {
        long[] values = words[0];
        int[] unsettled = scratch.ints(rows);
        int count = tryFirstSlots(slots, values, rows, groups, unsettled);
        for (int i = 0; i < count; i++) {
            int row = unsettled[i];
            int slot = probe(slots, values[row]);
            groups[row] = slots[slot + 1] == 0 && insert ? insert(slot, values[row]) : (int) slots[slot + 1] - 1;
        }
    }

    /** Has no branch that depends on the table, so the cache misses of many rows overlap. */
    private static int tryFirstSlots(long[] slots, long[] values, int rows, int[] groups, int[] unsettled) {
        int mask = slots.length - 2;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            int slot = (int) Hashes.mix(values[row]) & mask;
            long difference = slots[slot] ^ values[row];
            int group = (int) slots[slot + 1] - 1;
            groups[row] = group;
            unsettled[count] = row;
            count += (int) ((difference | -difference | group) >>> 63);
        }
        return count;
    }

    private static int probe(long[] slots, long key) {
        int mask = slots.length - 2;
        int slot = (int) Hashes.mix(key) & mask;
        while (slots[slot] != key && slots[slot + 1] != 0) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private int insert(int slot, long key) {
        int group = newGroup();
        keys[group] = key;
        slots[slot] = key;
        slots[slot + 1] = group + 1L;
        if (size * 4L > slots.length) {
            grow();
        }
        return group;
    }

    private void grow() {
        long[] grown = new long[Math.multiplyExact(slots.length, 2)];
        for (int old = 0; old < slots.length; old += 2) {
            if (slots[old + 1] != 0) {
                int slot = probe(grown, slots[old]);
                grown[slot] = slots[old];
                grown[slot + 1] = slots[old + 1];
            }
        }
        slots = grown;
    }

    @Override
    long bytes() {
        return ((long) keys.length + slots.length) * Long.BYTES;
    }
}
