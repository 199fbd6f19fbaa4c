package dev.rowan.engine.group;

import dev.rowan.engine.vector.Hashes;
import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;

/** Open addressing over slots that hold only a group's number, which keeps the table small enough to stay cached. */
final class HashIndex extends KeyIndex {
    /** At most one slot in this many is used, so that few rows need a second look. */
    private static final int SLOTS_PER_GROUP = 3;

    /** Each group plus one. */
    private int[] slots;

    HashIndex(int width, int expectedGroups) {
        super(width, expectedGroups + 1);
        slots = new int[Integer.highestOneBit(Math.max(expectedGroups, 8) * SLOTS_PER_GROUP) * 2];
    }

    @Override
    void lookUp(long[][] words, int rows, boolean insert, int[] groups, Scratch scratch) {
        long[] hashes = scratch.longs(rows);
        for (int word = 0; word < width; word++) {
            addHashes(words[word], rows, word == 0, hashes);
        }
        // These loops have no branch that depends on the table, so the cache misses of many rows overlap.
        readFirstSlots(slots, hashes, rows, groups);
        int[] unsettled = scratch.ints(rows);
        int count = width == 1
                ? mismatches(keys, words[0], rows, groups, unsettled)
                : mismatches(words, rows, groups, unsettled, scratch.longs(rows));
        for (int i = 0; i < count; i++) {
            int row = unsettled[i];
            groups[row] = probe(words, row, (int) hashes[row], insert);
        }
    }

    private static void addHashes(long[] values, int rows, boolean first, long[] hashes) {
        for (int row = 0; row < rows; row++) {
            hashes[row] = Hashes.combine(first ? 0 : hashes[row], values[row]);
        }
    }

    private static void readFirstSlots(int[] slots, long[] hashes, int rows, int[] groups) {
        for (int row = 0; row < rows; row++) {
            groups[row] = slots[(int) hashes[row] & (slots.length - 1)] - 1;
        }
    }

    private static int mismatches(long[] keys, long[] values, int rows, int[] groups, int[] unsettled) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            int group = groups[row];
            long difference = keys[group & ~(group >> 31)] ^ values[row];
            unsettled[count] = row;
            count += (int) ((difference | -difference | group) >>> 63);
        }
        return count;
    }

    private int mismatches(long[][] words, int rows, int[] groups, int[] unsettled, long[] differences) {
        Arrays.fill(differences, 0, rows, 0);
        for (int word = 0; word < width; word++) {
            long[] values = words[word];
            for (int row = 0; row < rows; row++) {
                int group = groups[row];
                differences[row] |= keys[(group & ~(group >> 31)) * width + word] ^ values[row];
            }
        }
        int count = 0;
        for (int row = 0; row < rows; row++) {
            unsettled[count] = row;
            count += (int) ((differences[row] | -differences[row] | groups[row]) >>> 63);
        }
        return count;
    }

    private int probe(long[][] words, int row, int hash, boolean insert) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            int group = slots[slot] - 1;
            if (group < 0) {
                return insert ? insert(slot, words, row) : -1;
            }
            if (holds(group, words, row)) {
                return group;
            }
        }
    }

    private boolean holds(int group, long[][] words, int row) {
        if (width == 1) {
            return keys[group] == words[0][row];
        }
        for (int word = 0; word < width; word++) {
            if (keys[group * width + word] != words[word][row]) {
                return false;
            }
        }
        return true;
    }

    private int insert(int slot, long[][] words, int row) {
        int group = newGroup();
        keys[group * width] = words[0][row];
        for (int word = 1; word < width; word++) {
            keys[group * width + word] = words[word][row];
        }
        slots[slot] = group + 1;
        if ((long) size * SLOTS_PER_GROUP > slots.length) {
            grow();
        }
        return group;
    }

    private void grow() {
        int[] grown = new int[Math.multiplyExact(slots.length, slots.length < 1 << 20 ? 4 : 2)];
        int mask = grown.length - 1;
        for (int group = 0; group < size; group++) {
            long hash = 0;
            for (int word = 0; word < width; word++) {
                hash = Hashes.combine(hash, keys[group * width + word]);
            }
            int slot = (int) hash & mask;
            while (grown[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            grown[slot] = group + 1;
        }
        slots = grown;
    }

    @Override
    long bytes() {
        return (long) keys.length * Long.BYTES + (long) slots.length * Integer.BYTES;
    }
}
