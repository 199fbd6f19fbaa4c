package dev.rowan.engine.vector;

import java.util.Arrays;

/**
 * Lends arrays for the life of one batch, so that a pipeline keeps working in the same few kilobytes of cache. A lent
 * array holds old values and may be longer than asked for. Whoever produces batches in a loop owns a scratch, and
 * resets it before each one.
 */
public final class Scratch {
    /** Allocates exact, zeroed arrays that stay valid for ever. Any thread may use it. */
    public static final Scratch HEAP = new Scratch(false);

    private final boolean reuses;
    private long[][] longs = new long[0][];
    private double[][] doubles = new double[0][];
    private int[][] ints = new int[0][];
    private byte[][] bytes = new byte[0][];
    private int longsLent;
    private int doublesLent;
    private int intsLent;
    private int bytesLent;

    public Scratch() {
        this(true);
    }

    private Scratch(boolean reuses) {
        this.reuses = reuses;
    }

    /** Takes back every array, which ends the life of all vectors built on them. */
    public void reset() {
        longsLent = 0;
        doublesLent = 0;
        intsLent = 0;
        bytesLent = 0;
    }

    public long[] longs(int size) {
        if (!reuses) {
            return new long[size];
        }
        longs = withSlot(longs, longsLent);
        if (longs[longsLent] == null || longs[longsLent].length < size) {
            longs[longsLent] = new long[roomFor(size)];
        }
        return longs[longsLent++];
    }

    public double[] doubles(int size) {
        if (!reuses) {
            return new double[size];
        }
        doubles = withSlot(doubles, doublesLent);
        if (doubles[doublesLent] == null || doubles[doublesLent].length < size) {
            doubles[doublesLent] = new double[roomFor(size)];
        }
        return doubles[doublesLent++];
    }

    public int[] ints(int size) {
        if (!reuses) {
            return new int[size];
        }
        ints = withSlot(ints, intsLent);
        if (ints[intsLent] == null || ints[intsLent].length < size) {
            ints[intsLent] = new int[roomFor(size)];
        }
        return ints[intsLent++];
    }

    public byte[] bytes(int size) {
        if (!reuses) {
            return new byte[size];
        }
        bytes = withSlot(bytes, bytesLent);
        if (bytes[bytesLent] == null || bytes[bytesLent].length < size) {
            bytes[bytesLent] = new byte[roomFor(size)];
        }
        return bytes[bytesLent++];
    }

    private static <T> T[] withSlot(T[] pool, int slot) {
        return slot < pool.length ? pool : Arrays.copyOf(pool, slot * 2 + 4);
    }

    private static int roomFor(int size) {
        return size + (size >> 3) + 16;
    }
}
