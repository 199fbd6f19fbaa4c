package dev.rowan.engine.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Fast hashes for tables in memory. Nothing stored may depend on them. */
public final class Hashes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    /** Spreads every bit of the value over the whole result. */
    public static long mix(long value) {
        return (value * GOLDEN_RATIO) ^ Math.unsignedMultiplyHigh(value, GOLDEN_RATIO);
    }

    public static long combine(long hash, long value) {
        return mix(Long.rotateLeft(hash, 29) + value);
    }

    public static int ofBytes(byte[] bytes, int from, int to) {
        int length = to - from;
        long hash = GOLDEN_RATIO + length;
        long tail = 0;
        if (length >= Long.BYTES) {
            for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
                hash = mix(hash ^ (long) LONGS.get(bytes, at));
            }
            tail = (long) LONGS.get(bytes, to - Long.BYTES);
        } else if (length >= Integer.BYTES) {
            tail = (long) (int) INTS.get(bytes, from) << 32 ^ (int) INTS.get(bytes, to - Integer.BYTES);
        } else if (length > 0) {
            tail = (long) bytes[from] << 16 ^ (long) bytes[from + length / 2] << 8 ^ bytes[to - 1];
        }
        hash = mix(hash * GOLDEN_RATIO ^ tail);
        return (int) (hash ^ hash >>> 32);
    }

    /** Enlarges an open-addressed table whose slots hold a hash in their high half, and 0 where they are free. */
    public static long[] grown(long[] slots) {
        long[] grown = new long[Math.multiplyExact(slots.length, slots.length < 1 << 16 ? 4 : 2)];
        int mask = grown.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (grown[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                grown[slot] = entry;
            }
        }
        return grown;
    }
}
