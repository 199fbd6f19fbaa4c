package dev.rowan.engine.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Reads mapped bytes from front to back. */
final class SectionReader {
    private final MemorySegment bytes;
    private long position;

    SectionReader(MemorySegment bytes) {
        this.bytes = bytes;
    }

    int readInt() {
        position += Integer.BYTES;
        return bytes.get(SegmentFormat.INT, position - Integer.BYTES);
    }

    long readLong() {
        position += Long.BYTES;
        return bytes.get(SegmentFormat.LONG, position - Long.BYTES);
    }

    long[] readLongs(int count) {
        return readSlice((long) count * Long.BYTES).toArray(SegmentFormat.LONG);
    }

    String readString() {
        return new String(readSlice(readInt()).toArray(ValueLayout.JAVA_BYTE), UTF_8);
    }

    MemorySegment readSlice(long length) {
        position += length;
        return bytes.asSlice(position - length, length);
    }

    MemorySegment readRest() {
        return readSlice(bytes.byteSize() - position);
    }
}
