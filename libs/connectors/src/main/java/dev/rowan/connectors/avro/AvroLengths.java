package dev.rowan.connectors.avro;

import dev.rowan.connectors.source.WindowedStream;
import java.io.IOException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Checks the lengths in an Avro file before the library, which makes an array of whatever length it reads. */
final class AvroLengths {
    private static final int MAX_BYTES = 256 << 20;

    private final WindowedStream stream;
    private final long fileBytes;
    private final BinaryDecoder numbers;

    /** It leaves the stream where it finds it. */
    AvroLengths(WindowedStream stream, long fileBytes) {
        this.stream = stream;
        this.fileBytes = fileBytes;
        numbers = DecoderFactory.get().directBinaryDecoder(stream, null);
    }

    /** @param start where the map of the file's properties is */
    void checkHeader(long start) throws IOException {
        long position = stream.position();
        stream.seek(start);
        for (long count = numbers.readMapStart(); count > 0; count = numbers.mapNext()) {
            for (long keysAndValues = 2 * count; keysAndValues > 0; keysAndValues--) {
                skipSized("its header");
            }
        }
        stream.seek(position);
    }

    void checkBlock(long start) throws IOException {
        long position = stream.position();
        stream.seek(start);
        numbers.readLong();
        skipSized("the block at byte " + start);
        stream.seek(position);
    }

    private void skipSized(String part) throws IOException {
        long length = numbers.readLong();
        if (length < 0 || length > fileBytes - stream.position()) {
            throw new IOException(part + " is damaged, or was cut short");
        }
        if (length > MAX_BYTES) {
            throw new IOException(part + " has " + length + " bytes, and the limit is " + MAX_BYTES);
        }
        stream.seek(stream.position() + length);
    }
}
