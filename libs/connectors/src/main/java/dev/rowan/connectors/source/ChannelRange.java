package dev.rowan.connectors.source;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Part of a local file. It leaves the channel's position alone, so that ranges can share a channel. */
public final class ChannelRange extends BulkStream {
    private final FileChannel channel;
    private final long to;
    private final Closeable onClose;
    private long position;

    public ChannelRange(FileChannel channel, long from, long to, Closeable onClose) {
        this.channel = channel;
        this.position = from;
        this.to = to;
        this.onClose = onClose;
    }

    @Override
    protected int readSome(byte[] bytes, int offset, int length) throws IOException {
        if (position == to) {
            return -1;
        }
        int count = channel.read(ByteBuffer.wrap(bytes, offset, (int) Math.min(length, to - position)), position);
        if (count < 0) {
            throw new EOFException("The file became shorter while it was read");
        }
        position += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        onClose.close();
    }
}
