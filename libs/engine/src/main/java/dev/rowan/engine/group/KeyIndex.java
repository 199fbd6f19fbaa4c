package dev.rowan.engine.group;

import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;

/** Numbers distinct rows of a few longs each, in order of first appearance. */
abstract sealed class KeyIndex permits HashIndex, IdIndex {
    final int width;
    /** Each group's words, end to end. */
    long[] keys;
    int size;

    KeyIndex(int width, int expectedGroups) {
        this.width = width;
        this.keys = new long[expectedGroups * width];
    }

    /** Writes each row's group. A new row gets the next group if {@code insert} is set, and -1 otherwise. */
    abstract void lookUp(long[][] words, int rows, boolean insert, int[] groups, Scratch scratch);

    abstract long bytes();

    /** Adds a group whose words the caller then writes. */
    final int newGroup() {
        if ((size + 1L) * width > keys.length) {
            keys = Arrays.copyOf(keys, Math.multiplyExact(size * 2 + 8, width));
        }
        return size++;
    }
}
