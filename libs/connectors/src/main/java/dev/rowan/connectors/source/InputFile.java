package dev.rowan.connectors.source;

import dev.rowan.connectors.fields.TableFile;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that a load reads, from start to end or by ranges. Any number of threads may read at once.
 *
 * @param name its location in a {@link Store}, and what errors call it. Its ending says whether it is compressed
 * @param size in bytes, as stored
 * @param table what the log says of it, where it is a data file of a Delta table
 */
public record InputFile(String name, long size, Opener opener, @Nullable TableFile table) {
    public InputFile(String name, long size, Opener opener) {
        this(name, size, opener, null);
    }

    @FunctionalInterface
    public interface Opener {
        /** The bytes from {@code from} up to {@code to}, which is greater. */
        InputStream open(long from, long to) throws IOException;
    }

    public static InputFile of(String name, byte[] bytes) {
        return new InputFile(
                name, bytes.length, (from, to) -> new ByteArrayInputStream(bytes, (int) from, (int) (to - from)));
    }

    /** The bytes as they are stored. */
    public InputStream open() throws IOException {
        return open(0, size);
    }

    /** On a remote store each call is a request, so ask for few and large ranges. */
    public InputStream open(long from, long to) throws IOException {
        if (from < 0 || from > to || to > size) {
            throw new EOFException("[%s] has %d bytes, and so none from %d to %d".formatted(name, size, from, to));
        }
        return from == to ? InputStream.nullInputStream() : opener.open(from, to);
    }

    /** Reads exactly {@code length} bytes, starting at {@code position} in the file. */
    public void read(long position, byte[] into, int offset, int length) throws IOException {
        try (InputStream range = open(position, position + length)) {
            new DataInputStream(range).readFully(into, offset, length);
        }
    }

    public Compression compression() {
        return Compression.of(name);
    }

    /** Whether one reader gets the bytes more slowly than the cores can parse them. */
    public boolean isSlow() {
        return compression() != Compression.NONE || name.contains("://") || name.contains(ZipArchive.SEPARATOR);
    }
}
