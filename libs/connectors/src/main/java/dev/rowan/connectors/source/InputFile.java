package dev.rowan.connectors.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;

/**
 * Bytes that a load reads from start to end.
 *
 * @param name what errors call it. Its ending says whether it is compressed
 * @param size in bytes, as stored
 */
public record InputFile(String name, long size, Opener opener) {
    @FunctionalInterface
    public interface Opener {
        InputStream open() throws IOException;
    }

    public static InputFile of(String name, byte[] bytes) {
        return new InputFile(name, bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    public boolean isGzip() {
        return name.toLowerCase(Locale.ROOT).endsWith(".gz");
    }
}
