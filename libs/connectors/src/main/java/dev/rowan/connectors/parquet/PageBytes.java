package dev.rowan.connectors.parquet;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A cursor over part of a page. The array is padded, so that a whole word can be read at any of its bytes. */
final class PageBytes {
    static final int PADDING = 2 * Long.BYTES;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    final byte[] bytes;
    private final int end;
    private int at;

    PageBytes(byte[] bytes, int from, int end) {
        this.bytes = bytes;
        this.at = from;
        this.end = end;
    }

    int remaining() {
        return end - at;
    }

    /** Moves past that many bytes, and gives where they start. */
    int take(long count) throws IOException {
        if (count < 0 || count > remaining()) {
            throw damaged();
        }
        at += (int) count;
        return at - (int) count;
    }

    PageBytes section(int length) throws IOException {
        return new PageBytes(bytes, take(length), at);
    }

    long word(int position) {
        return (long) LONGS.get(bytes, position);
    }

    int readByte() throws IOException {
        return bytes[take(1)] & 0xFF;
    }

    int readInt() throws IOException {
        return (int) word(take(Integer.BYTES));
    }

    long readVarint() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw damaged();
    }

    long readZigZag() throws IOException {
        long encoded = readVarint();
        return (encoded >>> 1) ^ -(encoded & 1);
    }

    static IOException damaged() {
        return new IOException("a page does not hold the values that it declares. The file is damaged");
    }
}
