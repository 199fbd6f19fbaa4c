package dev.rowan.engine.codec;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Batches kept on disk until they are closed or their execution ends. Any threads may write and read at once. */
public final class SpillFile implements AutoCloseable {
    /** The JDK copies through a native buffer as large as each call, and keeps that buffer for the thread's life. */
    private static final int MAX_TRANSFER_BYTES = 1 << 20;

    private final FileChannel file;
    private final BatchCodec codec;
    private final AtomicLong length = new AtomicLong();

    public SpillFile(Execution execution, List<DataType> types) {
        this.file = execution.newSpillFile();
        this.codec = new BatchCodec(types);
    }

    /** Returns the position at which the batch can be read. */
    public long write(Batch batch) {
        ByteSink sink = new ByteSink(batch.bytes());
        sink.putInt(0);
        codec.encode(batch, sink);
        ByteBuffer bytes = sink.finish();
        int total = bytes.limit();
        bytes.putInt(0, total - Integer.BYTES);
        long position = length.getAndAdd(total);
        try {
            for (int done = 0; done < total; ) {
                done += file.write(bytes.slice(done, Math.min(total - done, MAX_TRANSFER_BYTES)), position + done);
            }
        } catch (IOException e) {
            throw failure("write to", e);
        }
        return position;
    }

    /** Gives a batch on the heap. */
    public Batch read(long position) {
        int size = read(position, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
        return codec.decode(read(position + Integer.BYTES, size));
    }

    private ByteBuffer read(long position, int size) {
        ByteBuffer bytes = ByteBuffer.allocate(size);
        try {
            for (int done = 0; done < size; ) {
                int count = file.read(bytes.slice(done, Math.min(size - done, MAX_TRANSFER_BYTES)), position + done);
                if (count < 0) {
                    throw new EOFException("The file ends before its last batch does");
                }
                done += count;
            }
        } catch (IOException e) {
            throw failure("read from", e);
        }
        return bytes;
    }

    /** Gives the disk space back early. */
    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure("close", e);
        }
    }

    private static RowanException failure(String action, IOException cause) {
        String message = "Could not " + action + " a spill file: " + cause.getMessage();
        return new RowanException(RowanException.Category.RUNTIME_FAILURE, message, Map.of(), cause);
    }
}
