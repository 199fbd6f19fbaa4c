package dev.rowan.connectors.source;

import java.io.IOException;
import java.io.InputStream;

/** A stream that only has to say how it reads many bytes. */
public abstract class BulkStream extends InputStream {
    /** Reads at least one byte, or returns -1 at the end. The length is positive. */
    protected abstract int readSome(byte[] bytes, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] bytes, int offset, int length) throws IOException {
        return length == 0 ? 0 : readSome(bytes, offset, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readSome(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }
}
