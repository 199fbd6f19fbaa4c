package dev.rowan.engine.vector;

import java.util.Arrays;

/**
 * Consecutive entries, end to end. Methods take the dictionary's own ids.
 *
 * @param slotMask the low bits of an id that give its place in the page
 */
public record DictionaryPage(byte[] bytes, int[] offsets, int slotMask) {
    /** The last id that could be in the same page. */
    public int lastWith(int id) {
        return id | slotMask;
    }

    public int start(int id) {
        return offsets[id & slotMask];
    }

    public int end(int id) {
        return offsets[(id & slotMask) + 1];
    }

    public int length(int id) {
        return end(id) - start(id);
    }

    public boolean holdsSame(int id, DictionaryPage other, int otherId) {
        return Arrays.equals(bytes, start(id), end(id), other.bytes, other.start(otherId), other.end(otherId));
    }
}
