package dev.rowan.engine.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A little-endian buffer that grows. */
final class ByteSink {
    private static final int MIN_BYTES = 256;
    private static final int MAX_FIRST_BYTES = 1 << 24;

    private ByteBuffer buffer;

    ByteSink(long expectedBytes) {
        buffer = allocate(MIN_BYTES + Math.clamp(expectedBytes, 0, MAX_FIRST_BYTES));
    }

    void putFlag(boolean flag) {
        room(1).put((byte) (flag ? 1 : 0));
    }

    void putInt(int value) {
        room(Integer.BYTES).putInt(value);
    }

    void putBytes(byte[] bytes, int from, int count) {
        room(count).put(bytes, from, count);
    }

    void putSized(byte[] bytes, int from, int count) {
        room(Integer.BYTES + (long) count).putInt(count).put(bytes, from, count);
    }

    void putInts(int[] values, int count) {
        take((long) count * Integer.BYTES).asIntBuffer().put(values, 0, count);
    }

    void putLongs(long[] values, int count) {
        take((long) count * Long.BYTES).asLongBuffer().put(values, 0, count);
    }

    void putDoubles(double[] values, int count) {
        take((long) count * Double.BYTES).asDoubleBuffer().put(values, 0, count);
    }

    /** What has been written. Nothing may be added afterwards. */
    ByteBuffer finish() {
        return buffer.flip();
    }

    byte[] toArray() {
        byte[] bytes = new byte[buffer.position()];
        buffer.get(0, bytes);
        return bytes;
    }

    private ByteBuffer take(long bytes) {
        int start = room(bytes).position();
        buffer.position(start + (int) bytes);
        return buffer.slice(start, (int) bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer room(long bytes) {
        if (bytes > buffer.remaining()) {
            long needed = buffer.position() + bytes;
            buffer = allocate(Math.toIntExact(needed + needed / 2)).put(buffer.flip());
        }
        return buffer;
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
