package dev.rowan.connectors.text;

import dev.rowan.connectors.source.Compression;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.engine.error.RowanException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Cuts one file into blocks of whole records, from start to end. For one thread at a time. */
final class BlockReader implements AutoCloseable {
    static final int MAX_RECORD_BYTES = 16 << 20;

    /** A file is read through a native buffer of this size, which should stay in the processor's cache. */
    private static final int READ_BYTES = 128 << 10;
    private static final int COMPRESSION_RATIO = 16;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputFile file;
    private final Syntax syntax;
    private final int blockBytes;
    private final LongConsumer progress;
    private long order;
    private long line = 1;
    private @Nullable InputStream stream;
    private byte[] carried = {};
    private boolean atStart = true;
    private boolean finished;

    /** @param progress hears of the stored bytes that were read */
    BlockReader(InputFile file, int fileIndex, Syntax syntax, int blockBytes, LongConsumer progress) {
        this.file = file;
        this.syntax = syntax;
        int ratio = file.compression() == Compression.NONE ? 1 : COMPRESSION_RATIO;
        this.blockBytes = (int) Math.min(blockBytes, file.size() * ratio + 1024);
        this.progress = progress;
        // Leaves room to number the file's blocks, and each block's batches.
        this.order = (long) fileIndex << 40;
    }

    /** Whether reading takes so long that other threads should not wait for it. */
    boolean isSlow() {
        return file.isSlow();
    }

    boolean isFinished() {
        return finished;
    }

    Tokenizer.Factory read(Block block) {
        block.file = file.name();
        block.order = order;
        order += 1 << 16;
        int end;
        try {
            end = fill(block);
        } catch (IOException e) {
            throw RowanException.invalid("Cannot read [%s] after line %d: %s", file.name(), line, e);
        }
        carried = Arrays.copyOfRange(block.bytes, end, block.to);
        block.terminate(end);
        block.lineFeeds = ByteSearch.countLineFeeds(block.bytes, block.from, end);
        line += block.lineFeeds;
        atStart = false;
        return syntax.accept(block, finished);
    }

    /** Reads until the block has a whole record, and returns where its last one ends. */
    private int fill(Block block) throws IOException {
        block.reserve(carried.length + blockBytes);
        System.arraycopy(carried, 0, block.bytes, 0, carried.length);
        int length = carried.length;
        for (int wanted = length + blockBytes; ; wanted = Math.min(2 * wanted, MAX_RECORD_BYTES + 1)) {
            block.reserve(wanted);
            length = readUpTo(block.bytes, length, wanted);
            boolean marked = atStart && ByteSearch.startsWith(block.bytes, 0, length, BYTE_ORDER_MARK);
            block.from = marked ? BYTE_ORDER_MARK.length : 0;
            block.terminate(length);
            block.startAtLine(line);
            int end = finished ? length : syntax.endOfRecords(block);
            if (finished || end > block.from) {
                return end;
            }
            if (length > MAX_RECORD_BYTES) {
                throw block.failure(block.from, "the record that starts [" + block.excerpt(block.from) + "] is longer "
                        + "than " + (MAX_RECORD_BYTES >> 20) + " MiB. Look for a quote or bracket that is not closed");
            }
        }
    }

    private int readUpTo(byte[] bytes, int from, int to) throws IOException {
        if (stream == null) {
            // Kept at once, so that it is closed even if its header turns out to be wrong.
            stream = new CountingStream(file.open(), progress);
            stream = file.compression().decompress(stream);
        }
        int length = from;
        while (length < to && !finished) {
            int count = stream.read(bytes, length, Math.min(to - length, READ_BYTES));
            finished = count < 0;
            length += Math.max(count, 0);
        }
        return length;
    }

    @Override
    public void close() {
        finished = true;
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class CountingStream extends FilterInputStream {
        private final LongConsumer progress;

        CountingStream(InputStream source, LongConsumer progress) {
            super(source);
            this.progress = progress;
        }

        @Override
        public int read() throws IOException {
            int next = in.read();
            progress.accept(next < 0 ? 0 : 1);
            return next;
        }

        @Override
        public int read(byte[] bytes, int from, int length) throws IOException {
            int count = in.read(bytes, from, length);
            progress.accept(Math.max(count, 0));
            return count;
        }
    }
}
