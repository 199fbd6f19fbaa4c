package dev.rowan.connectors.text;

import dev.rowan.engine.vector.Dictionary;

/**
 * Remembers the ids of short strings by their bytes packed in two words, so that a value which has been seen costs one
 * multiplication and two comparisons. A newcomer takes the place of whichever string had its slot.
 */
final class ShortStrings {
    static final int MAX_LENGTH = 15;

    private static final int FIRST_BITS = 5;
    private static final int MAX_BITS = 13;
    private static final int SLOTS_PER_ENTRY = 8;

    private int bits = FIRST_BITS;
    private long[] words = new long[2 << FIRST_BITS];
    private int[] ids = new int[1 << FIRST_BITS];
    private int added;

    /** The id of the string, or {@link Dictionary#NULL_ID} if it is not remembered. */
    int find(byte[] bytes, int start, int length) {
        long first = first(bytes, start, length);
        long second = second(bytes, start, length);
        int slot = slot(first, second);
        return ((words[2 * slot] ^ first) | (words[2 * slot + 1] ^ second)) == 0 ? ids[slot] : Dictionary.NULL_ID;
    }

    void put(byte[] bytes, int start, int length, int id) {
        if (bits < MAX_BITS && ++added * SLOTS_PER_ENTRY > ids.length) {
            bits += 2;
            words = new long[2 << bits];
            ids = new int[1 << bits];
            added = 0;
        }
        long first = first(bytes, start, length);
        long second = second(bytes, start, length);
        int slot = slot(first, second);
        words[2 * slot] = first;
        words[2 * slot + 1] = second;
        ids[slot] = id;
    }

    private int slot(long first, long second) {
        return (int) ((first * 0x9E3779B97F4A7C15L + second * 0xC2B2AE3D27D4EB4FL) >>> -bits);
    }

    private static long first(byte[] bytes, int start, int length) {
        return ByteSearch.word(bytes, start) & ByteSearch.wordMask(length);
    }

    private static long second(byte[] bytes, int start, int length) {
        return (ByteSearch.word(bytes, start + Long.BYTES) & ByteSearch.wordMask(length - Long.BYTES))
                | (long) length << 56;
    }
}
