package dev.rowan.connectors.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Finds bytes a SIMD register at a time. Every array must have {@link #PADDING} readable bytes beyond the range, and a
 * search without an end relies on a line feed to stop it.
 */
final class ByteSearch {
    static final int PADDING = 64;

    private static final VectorSpecies<Byte> BYTES =
            ByteVector.SPECIES_PREFERRED.length() >= 32 ? ByteVector.SPECIES_256 : ByteVector.SPECIES_PREFERRED;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte LINE_FEED = '\n';

    private ByteSearch() {}

    /** Eight bytes, the first in the lowest bits. */
    static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Keeps that many bytes of a word: none for less than one, and all for more than seven. */
    static long wordMask(int length) {
        int bits = Math.min(Math.max(length, 0), Long.BYTES) * 4;
        return ~(-1L << bits << bits);
    }

    static int orLineEnd(byte[] bytes, int from, byte wanted) {
        for (int at = from; ; at += BYTES.length()) {
            ByteVector lanes = ByteVector.fromArray(BYTES, bytes, at);
            long found = lanes.eq(wanted).or(lanes.eq(LINE_FEED)).toLong();
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found);
            }
        }
    }

    static int orLineEnd(byte[] bytes, int from, byte first, byte second) {
        for (int at = from; ; at += BYTES.length()) {
            ByteVector lanes = ByteVector.fromArray(BYTES, bytes, at);
            long found = lanes.eq(first).or(lanes.eq(second)).or(lanes.eq(LINE_FEED)).toLong();
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found);
            }
        }
    }

    /** Sets a bit for each of the 64 bytes from here on that is one of these three, or less than the limit. */
    static long matches(byte[] bytes, int from, byte first, byte second, byte third, byte limit) {
        long bits = 0;
        for (int at = 0; at < Long.SIZE; at += BYTES.length()) {
            ByteVector lanes = ByteVector.fromArray(BYTES, bytes, from + at);
            bits |= lanes.eq(first).or(lanes.eq(second)).or(lanes.eq(third)).or(lanes.lt(limit)).toLong() << at;
        }
        return bits;
    }

    static void putWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    static int lineEnd(byte[] bytes, int from) {
        return orLineEnd(bytes, from, LINE_FEED);
    }

    /** The first place of the byte, or {@code to}. */
    static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        for (int at = from; at < to; at += BYTES.length()) {
            long found = ByteVector.fromArray(BYTES, bytes, at).eq(wanted).toLong();
            if (found != 0) {
                return Math.min(at + Long.numberOfTrailingZeros(found), to);
            }
        }
        return to;
    }

    /** The first place of the text, or {@code to}. */
    static int indexOf(byte[] bytes, int from, int to, byte[] text) {
        int at = indexOf(bytes, from, to, text[0]);
        while (at < to && !startsWith(bytes, at, to, text)) {
            at = indexOf(bytes, at + 1, to, text[0]);
        }
        return at;
    }

    static boolean startsWith(byte[] bytes, int from, int to, byte[] text) {
        return to - from >= text.length && Arrays.equals(bytes, from, from + text.length, text, 0, text.length);
    }

    /** The last place of the byte, or {@code from - 1}. */
    static int lastIndexOf(byte[] bytes, int from, int to, byte wanted) {
        int at = to - 1;
        while (at >= from && bytes[at] != wanted) {
            at--;
        }
        return at;
    }

    static int countLineFeeds(byte[] bytes, int from, int to) {
        int count = 0;
        int at = from;
        for (; at <= to - BYTES.length(); at += BYTES.length()) {
            count += ByteVector.fromArray(BYTES, bytes, at).eq(LINE_FEED).trueCount();
        }
        for (; at < to; at++) {
            count += bytes[at] == LINE_FEED ? 1 : 0;
        }
        return count;
    }

    /** The first byte that is not ASCII, or {@code to}. */
    static int skipAscii(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += BYTES.length()) {
            long found = ByteVector.fromArray(BYTES, bytes, at).lt((byte) 0).toLong();
            if (found != 0) {
                return Math.min(at + Long.numberOfTrailingZeros(found), to);
            }
        }
        return to;
    }
}
