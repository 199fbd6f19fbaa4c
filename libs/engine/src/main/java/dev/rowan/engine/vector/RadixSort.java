package dev.rowan.engine.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sorts numbers that are not negative by their highest digits first. */
public final class RadixSort {
    private static final int MAX_DIGIT_BITS = 11;
    private static final int INSERTION_SORT_SIZE = 32;

    private final long[] values;
    private long[] spare = {};

    /** One table of bucket ends for each depth of recursion. */
    private final List<int[]> tables = new ArrayList<>();

    public RadixSort(long[] values) {
        this.values = values;
    }

    /** Sorts a range that agrees from {@code highBit} up, and in which the bits below {@code lowBit} ascend. */
    public void sort(int from, int to, int lowBit, int highBit) {
        if (to - from <= INSERTION_SORT_SIZE) {
            insertionSort(from, to);
            return;
        }
        if (spare.length < to - from) {
            spare = new long[Math.clamp(2L * spare.length, to - from, values.length)];
        }
        sort(from, to, lowBit, highBit, 0);
    }

    private void sort(int from, int to, int lowBit, int highBit, int depth) {
        int sizeBits = Integer.SIZE - Integer.numberOfLeadingZeros(to - from);
        int digitBits = Math.min(highBit - lowBit, Math.min(MAX_DIGIT_BITS, sizeBits));
        int shift = highBit - digitBits;
        int buckets = 1 << digitBits;
        int[] ends = table(depth, buckets);
        int largest = distribute(from, to, shift, buckets, ends);
        if (shift == lowBit) {
            return;
        }
        int unsortedFrom = from;
        for (int bucket = 0, start = from; bucket < buckets && largest > INSERTION_SORT_SIZE; bucket++) {
            int end = from + ends[bucket];
            if (end - start > INSERTION_SORT_SIZE) {
                insertionSort(unsortedFrom, start);
                sort(start, end, lowBit, shift, depth + 1);
                unsortedFrom = end;
            }
            start = end;
        }
        // Neighbouring small buckets take one pass together, since no value leaves its own.
        insertionSort(unsortedFrom, to);
    }

    /** Moves the values into buckets by one digit, keeping their order, and returns the size of the largest. */
    private int distribute(int from, int to, int shift, int buckets, int[] ends) {
        int mask = buckets - 1;
        for (int i = from; i < to; i++) {
            ends[(int) (values[i] >>> shift) & mask]++;
        }
        int largest = 0;
        for (int bucket = 0, start = 0; bucket < buckets; bucket++) {
            int size = ends[bucket];
            ends[bucket] = start;
            start += size;
            largest = Math.max(largest, size);
        }
        for (int i = from; i < to; i++) {
            long value = values[i];
            spare[ends[(int) (value >>> shift) & mask]++] = value;
        }
        System.arraycopy(spare, 0, values, from, to - from);
        return largest;
    }

    private int[] table(int depth, int buckets) {
        if (depth == tables.size()) {
            tables.add(new int[buckets]);
        } else if (tables.get(depth).length < buckets) {
            tables.set(depth, new int[buckets]);
        } else {
            Arrays.fill(tables.get(depth), 0, buckets, 0);
        }
        return tables.get(depth);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long value = values[i];
            int at = i;
            for (; at > from && values[at - 1] > value; at--) {
                values[at] = values[at - 1];
            }
            values[at] = value;
        }
    }
}
