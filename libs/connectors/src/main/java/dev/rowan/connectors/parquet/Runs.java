package dev.rowan.connectors.parquet;

import java.io.IOException;
import java.util.Arrays;

/** Parquet's hybrid of repeated and bit-packed runs, in which levels, dictionary ids and booleans are stored. */
final class Runs {
    private final PageBytes page;
    private final int width;
    private long left;
    private boolean packed;
    private int repeated;
    private long bit;

    Runs(PageBytes page, int width) throws IOException {
        if (width > Integer.SIZE) {
            throw PageBytes.damaged();
        }
        this.page = page;
        this.width = width;
    }

    /** Moves past the next values if one run shows them all to be this one. */
    boolean skipIfAll(int value, int count) throws IOException {
        startRun();
        boolean all = !packed && repeated == value && left >= count;
        left -= all ? count : 0;
        return all;
    }

    void read(int[] values, int from, int count) throws IOException {
        for (int at = from, end = from + count; at < end; ) {
            startRun();
            int taken = (int) Math.min(left, end - at);
            if (packed) {
                unpack(values, at, at + taken);
            } else {
                Arrays.fill(values, at, at + taken, repeated);
            }
            at += taken;
            left -= taken;
        }
    }

    private void unpack(int[] values, int from, int to) {
        long mask = (1L << width) - 1;
        long next = bit;
        for (int i = from; i < to; i++, next += width) {
            values[i] = (int) ((page.word((int) (next >>> 3)) >>> (next & 7)) & mask);
        }
        bit = next;
    }

    private void startRun() throws IOException {
        while (left == 0) {
            long header = page.readVarint() & 0xFFFF_FFFFL;
            packed = (header & 1) == 1 && width > 0;
            left = (header & 1) == 1 ? (header >>> 1) * Byte.SIZE : header >>> 1;
            if (packed) {
                // Some writers leave out the padding of the last run.
                left = Math.min(left, (long) page.remaining() * Byte.SIZE / width);
                bit = (long) page.take(Math.ceilDiv(left * width, Byte.SIZE)) * Byte.SIZE;
            } else {
                repeated = (int) (page.word(page.take(Math.ceilDiv(width, Byte.SIZE))) & ((1L << width) - 1));
            }
        }
    }
}
