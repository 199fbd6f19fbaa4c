package dev.rowan.engine.group;

import dev.rowan.engine.vector.Hashes;
import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;

/** For several words: open addressing with the hash in the slot, so that most mismatches never touch a key. */
final class TupleIndex extends KeyIndex {
    /** The hash above the group plus one. */
    private long[] slots;

    TupleIndex(int width, int expectedGroups) {
        super(width, expectedGroups + 1);
        slots = new long[slotsFor(expectedGroups)];
    }

    @Override
    void lookUp(long[][] words, int rows, boolean insert, int[] groups, Scratch scratch) {
        long[] hashes = scratch.longs(rows);
        Arrays.fill(hashes, 0, rows, 0);
        for (long[] word : words) {
            for (int row = 0; row < rows; row++) {
                hashes[row] = Hashes.combine(hashes[row], word[row]);
            }
        }
        int[] unsettled = scratch.ints(rows);
        int count = tryFirstSlots(words, hashes, rows, groups, unsettled, scratch.longs(rows));
        for (int i = 0; i < count; i++) {
            int row = unsettled[i];
            groups[row] = probe(words, row, (int) hashes[row], insert);
        }
    }

    /** Has no branch that depends on the table, so the cache misses of many rows overlap. */
    private int tryFirstSlots(
            long[][] words, long[] hashes, int rows, int[] groups, int[] unsettled, long[] differences) {
        int mask = slots.length - 1;
        for (int row = 0; row < rows; row++) {
            long entry = slots[(int) hashes[row] & mask];
            int difference = (int) (entry >>> 32) ^ (int) hashes[row];
            int miss = (difference | -difference | ((int) entry - 1)) >> 31;
            groups[row] = ((int) entry - 1) & ~miss;
            differences[row] = miss;
        }
        for (int word = 0; word < width; word++) {
            long[] values = words[word];
            for (int row = 0; row < rows; row++) {
                differences[row] |= keys[groups[row] * width + word] ^ values[row];
            }
        }
        int count = 0;
        for (int row = 0; row < rows; row++) {
            unsettled[count] = row;
            count += (int) ((differences[row] | -differences[row]) >>> 63);
        }
        return count;
    }

    private int probe(long[][] words, int row, int hash, boolean insert) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0) {
                return insert ? insert(slot, words, row, hash) : -1;
            }
            if ((int) (entry >>> 32) == hash && holds((int) entry - 1, words, row)) {
                return (int) entry - 1;
            }
        }
    }

    private boolean holds(int group, long[][] words, int row) {
        for (int word = 0; word < width; word++) {
            if (keys[group * width + word] != words[word][row]) {
                return false;
            }
        }
        return true;
    }

    private int insert(int slot, long[][] words, int row, int hash) {
        int group = newGroup();
        for (int word = 0; word < width; word++) {
            keys[group * width + word] = words[word][row];
        }
        slots[slot] = (long) hash << 32 | (group + 1L);
        if (size * 2L > slots.length) {
            slots = Hashes.doubled(slots);
        }
        return group;
    }

    @Override
    long bytes() {
        return ((long) keys.length + slots.length) * Long.BYTES;
    }
}
