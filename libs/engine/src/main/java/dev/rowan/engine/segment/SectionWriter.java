package dev.rowan.engine.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.zip.CRC32C;

/** Writes a file as consecutive sections, and checksums each. */
final class SectionWriter {
    /** Linux caches what is written in aligned pieces of this size in huge pages, which speeds up scattered reads. */
    private static final int WRITE_BYTES = 2 << 20;
    /** The most that is put into the buffer at once. */
    private static final int PIECE_BYTES = 1 << 14;

    private final WritableByteChannel file;
    private ByteBuffer buffer = ByteBuffer.allocate(2 * PIECE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private int checksummedBytes;
    private final CRC32C checksum = new CRC32C();
    private long flushedBytes;
    private long sectionStart;

    SectionWriter(WritableByteChannel file) {
        this.file = file;
    }

    void writeInt(int value) {
        withRoom().putInt(value);
    }

    void writeLong(long value) {
        withRoom().putLong(value);
    }

    void writeInts(int[] values, int count) {
        withRoom().asIntBuffer().put(values, 0, count);
        buffer.position(buffer.position() + count * Integer.BYTES);
    }

    void writeBytes(byte[] bytes, int from, int to) {
        for (int at = from; at < to; ) {
            int count = Math.min(to - at, PIECE_BYTES);
            withRoom().put(bytes, at, count);
            at += count;
        }
    }

    /** Seven bits a byte, low bits first. */
    void writeVarInt(int value) {
        withRoom();
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            buffer.put((byte) (rest | 0x80));
        }
        buffer.put((byte) rest);
    }

    void writeString(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        writeInt(bytes.length);
        writeBytes(bytes, 0, bytes.length);
    }

    long position() {
        return flushedBytes + buffer.position();
    }

    SegmentFormat.Section endSection() {
        updateChecksum();
        var section = new SegmentFormat.Section(sectionStart, position() - sectionStart, (int) checksum.getValue());
        sectionStart = position();
        checksum.reset();
        return section;
    }

    void flush() {
        flush(buffer.position());
    }

    private ByteBuffer withRoom() {
        if (buffer.position() >= WRITE_BYTES) {
            flush(WRITE_BYTES);
        } else if (buffer.remaining() < PIECE_BYTES) {
            int capacity = Math.min(buffer.capacity() * 8, WRITE_BYTES + PIECE_BYTES);
            buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
        }
        return buffer;
    }

    private void updateChecksum() {
        checksum.update(buffer.array(), checksummedBytes, buffer.position() - checksummedBytes);
        checksummedBytes = buffer.position();
    }

    private void flush(int bytes) {
        updateChecksum();
        try {
            for (ByteBuffer head = buffer.slice(0, bytes); head.hasRemaining(); ) {
                file.write(head);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        buffer.flip().position(bytes).compact();
        flushedBytes += bytes;
        checksummedBytes = buffer.position();
    }
}
