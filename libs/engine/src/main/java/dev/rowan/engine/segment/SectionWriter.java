package dev.rowan.engine.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/** Writes a file as consecutive sections, and checksums each. */
final class SectionWriter {
    private final FileChannel file;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C checksum = new CRC32C();
    private long flushedBytes;
    private long sectionStart;

    SectionWriter(FileChannel file) {
        this.file = file;
    }

    void writeInt(int value) {
        withRoom(Integer.BYTES).putInt(value);
    }

    void writeLong(long value) {
        withRoom(Long.BYTES).putLong(value);
    }

    void writeInts(int[] values, int count) {
        withRoom(count * Integer.BYTES).asIntBuffer().put(values, 0, count);
        buffer.position(buffer.position() + count * Integer.BYTES);
    }

    void writeBytes(byte[] bytes, int from, int to) {
        for (int at = from; at < to; ) {
            int count = Math.min(to - at, withRoom(1).remaining());
            buffer.put(bytes, at, count);
            at += count;
        }
    }

    /** Seven bits a byte, low bits first. */
    void writeVarInt(int value) {
        withRoom(5);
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
        flush();
        var section = new SegmentFormat.Section(sectionStart, flushedBytes - sectionStart, (int) checksum.getValue());
        sectionStart = flushedBytes;
        checksum.reset();
        return section;
    }

    private ByteBuffer withRoom(int bytes) {
        if (buffer.remaining() < bytes) {
            flush();
        }
        return buffer;
    }

    private void flush() {
        checksum.update(buffer.array(), 0, buffer.position());
        flushedBytes += buffer.position();
        buffer.flip();
        try {
            while (buffer.hasRemaining()) {
                file.write(buffer);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        buffer.clear();
    }
}
