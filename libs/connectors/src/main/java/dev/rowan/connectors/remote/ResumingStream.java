package dev.rowan.connectors.remote;

import dev.rowan.connectors.source.BulkStream;
import dev.rowan.connectors.source.InputFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A range of a remote file, which goes on from the same byte over a new connection when one fails or ends early. */
final class ResumingStream extends BulkStream {
    private final Connector connector;
    private final Retries retries;
    private final long to;
    private long position;
    private @Nullable Connection connection;

    /** @param abort hangs up without reading the rest */
    record Connection(InputStream body, Closeable abort) {}

    @FunctionalInterface
    interface Connector {
        /** Makes one request, and refuses to go on if the file is no longer the same. */
        Connection connect(long from, long to) throws IOException;
    }

    private ResumingStream(String name, Connector connector, long from, long to) {
        this.connector = connector;
        this.retries = new Retries("read [" + name + "]");
        this.position = from;
        this.to = to;
    }

    static InputFile file(String name, long size, Connector connector) {
        return new InputFile(name, size, (from, to) -> new ResumingStream(name, connector, from, to));
    }

    @Override
    protected int readSome(byte[] bytes, int offset, int length) {
        while (position < to) {
            try {
                if (connection == null) {
                    connection = connector.connect(position, to);
                }
                int count = connection.body().read(bytes, offset, (int) Math.min(length, to - position));
                if (count < 0) {
                    throw new EOFException("The connection ended " + (to - position) + " bytes early");
                }
                position += count;
                retries.noteProgress();
                return count;
            } catch (IOException e) {
                close();
                retries.pauseAfter(e);
            }
        }
        return -1;
    }

    @Override
    public void close() {
        Connection last = connection;
        connection = null;
        try {
            if (last != null) {
                // A connection that was read to its end can serve the next request.
                (position == to ? last.body() : last.abort()).close();
            }
        } catch (IOException _) {
            // Nothing more is wanted from it.
        }
    }
}
