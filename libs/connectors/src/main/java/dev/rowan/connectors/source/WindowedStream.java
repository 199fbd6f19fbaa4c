package dev.rowan.connectors.source;

import java.io.EOFException;
import java.io.IOException;

/** Reads a file from any position, a window at a time. It holds no connection between windows, and needs no closing. */
public final class WindowedStream extends BulkStream {
    private static final int OVERRUN_BYTES = 4096;

    private final InputFile file;
    private final long expectedEnd;
    private final int windowBytes;
    private byte[] window = {};
    private long windowStart;
    private long windowEnd;
    private long position;

    /** @param expectedEnd where to stop reading ahead */
    public WindowedStream(InputFile file, long position, long expectedEnd, int windowBytes) {
        this.file = file;
        this.position = position;
        this.expectedEnd = expectedEnd;
        this.windowBytes = windowBytes;
    }

    public long position() {
        return position;
    }

    public void seek(long target) {
        position = target;
    }

    public void readFully(byte[] bytes, int offset, int length) throws IOException {
        if (readNBytes(bytes, offset, length) < length) {
            throw new EOFException("the file ends too soon. It may have been cut short");
        }
    }

    @Override
    protected int readSome(byte[] bytes, int offset, int length) throws IOException {
        if (position >= file.size()) {
            return -1;
        }
        if (position < windowStart || position >= windowEnd) {
            long ahead = position < expectedEnd ? Math.min(expectedEnd - position, windowBytes) : OVERRUN_BYTES;
            int size = (int) Math.min(ahead, file.size() - position);
            window = window.length < size ? new byte[size] : window;
            file.read(position, window, 0, size);
            windowStart = position;
            windowEnd = position + size;
        }
        int count = (int) Math.min(length, windowEnd - position);
        System.arraycopy(window, (int) (position - windowStart), bytes, offset, count);
        position += count;
        return count;
    }
}
