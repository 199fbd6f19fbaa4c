package dev.rowan.segments.dedupe;

import java.util.Arrays;

/** A hash set of ids on the heap. */
final class HeldIds {
    /** What an id may take, with the slack of its arrays and a sorted copy. */
    static final int BYTES_PER_ID = 96;

    private static final int INITIAL_IDS = 8;

    private long[] upper = new long[INITIAL_IDS];
    private long[] lower = new long[INITIAL_IDS];
    private long[] times = new long[INITIAL_IDS];

    /** An id's position plus one, or 0 where the slot is free. Never more than half are taken. */
    private int[] slots = new int[2 * INITIAL_IDS];

    private int size;

    int size() {
        return size;
    }

    boolean contains(long upperHalf, long lowerHalf) {
        return slots[slotOf(upperHalf, lowerHalf)] != 0;
    }

    /** Returns whether the id is new. */
    boolean add(long upperHalf, long lowerHalf, long time) {
        if (size == upper.length) {
            grow();
        }
        int slot = slotOf(upperHalf, lowerHalf);
        if (slots[slot] != 0) {
            return false;
        }
        upper[size] = upperHalf;
        lower[size] = lowerHalf;
        times[size] = time;
        slots[slot] = ++size;
        return true;
    }

    Ids sorted(long expiry) {
        return Ids.of(upper, lower, times, expiry, size).sorted();
    }

    private int slotOf(long upperHalf, long lowerHalf) {
        int mask = slots.length - 1;
        int slot = (int) lowerHalf & mask;
        while (slots[slot] != 0 && (lower[slots[slot] - 1] != lowerHalf || upper[slots[slot] - 1] != upperHalf)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        upper = Arrays.copyOf(upper, 2 * size);
        lower = Arrays.copyOf(lower, 2 * size);
        times = Arrays.copyOf(times, 2 * size);
        slots = new int[4 * size];
        for (int id = 0; id < size; id++) {
            slots[slotOf(upper[id], lower[id])] = id + 1;
        }
    }
}
