package dev.rowan.engine.aggregate.sketch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** What a sketch keeps of a value's 128-bit MurmurHash3, which is worked out as DataSketches does but in registers. */
enum SketchKey {
    COUPON,
    THETA,
    FIRST_HALF;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long SEED = 9001;
    private static final long FIRST_FACTOR = 0x87C37B91114253D5L;
    private static final long SECOND_FACTOR = 0x4CF5AD432745937FL;
    private static final int BLOCK = 2 * Long.BYTES;

    long of(long value) {
        return finish(SEED ^ scrambleFirst(value), SEED, Long.BYTES);
    }

    long of(byte[] bytes, int from, int to) {
        long first = SEED;
        long second = SEED;
        int at = from;
        for (; to - at >= BLOCK; at += BLOCK) {
            first ^= scrambleFirst((long) WORDS.get(bytes, at));
            first = (Long.rotateLeft(first, 27) + second) * 5 + 0x52DCE729;
            second ^= scrambleSecond((long) WORDS.get(bytes, at + Long.BYTES));
            second = (Long.rotateLeft(second, 31) + first) * 5 + 0x38495AB5;
        }
        return finish(
                first ^ scrambleFirst(word(bytes, at, to)),
                second ^ scrambleSecond(word(bytes, at + Long.BYTES, to)),
                to - from);
    }

    /** Up to eight bytes, padded with zeros. */
    private static long word(byte[] bytes, int from, int to) {
        int length = Math.min(to - from, Long.BYTES);
        if (length > 0 && from <= bytes.length - Long.BYTES) {
            return (long) WORDS.get(bytes, from) & (-1L >>> (Long.SIZE - length * Byte.SIZE));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= Byte.toUnsignedLong(bytes[from + i]) << (i * Byte.SIZE);
        }
        return word;
    }

    private static long scrambleFirst(long word) {
        return Long.rotateLeft(word * FIRST_FACTOR, 31) * SECOND_FACTOR;
    }

    private static long scrambleSecond(long word) {
        return Long.rotateLeft(word * SECOND_FACTOR, 33) * FIRST_FACTOR;
    }

    private long finish(long first, long second, int length) {
        long sum = (first ^ length) + (second ^ length);
        long other = avalanche((second ^ length) + sum);
        long firstHalf = avalanche(sum) + other;
        if (this == COUPON) {
            return HllState.coupon(firstHalf, firstHalf + other);
        }
        return this == THETA ? firstHalf >>> 1 : firstHalf;
    }

    private static long avalanche(long value) {
        long mixed = (value ^ value >>> 33) * 0xFF51AFD7ED558CCDL;
        mixed = (mixed ^ mixed >>> 33) * 0xC4CEB9FE1A85EC53L;
        return mixed ^ mixed >>> 33;
    }
}
