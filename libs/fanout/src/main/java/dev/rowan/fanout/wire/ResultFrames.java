package dev.rowan.fanout.wire;

import dev.rowan.engine.codec.BatchCodec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.type.DataType;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * A fragment's result as a stream of frames, each a kind, a length and that many bytes. Batches of rows are followed by
 * either an end marker or a failure, so a stream that is cut short never passes for a whole one.
 */
public final class ResultFrames {
    public static final String CONTENT_TYPE = "application/octet-stream";

    private static final int ROWS = 1;
    private static final int END = 2;
    private static final int FAILURE = 3;
    private static final int HEADER_BYTES = 1 + Integer.BYTES;

    private ResultFrames() {}

    record Failure(RowanException.Category category, String message, Map<String, String> context) {}

    /** Writes each batch that it is given. */
    public static BatchConsumer rowWriter(List<DataType> types, OutputStream out) {
        BatchCodec codec = new BatchCodec(types);
        return batch -> {
            try {
                write(ROWS, codec.encode(batch), out);
                return true;
            } catch (IOException e) {
                throw new RowanException(RowanException.Category.CANCELED, "The reader has gone", Map.of(), e);
            }
        };
    }

    public static void writeEnd(OutputStream out) throws IOException {
        write(END, new byte[0], out);
    }

    public static void writeFailure(RowanException failure, OutputStream out) throws IOException {
        Failure sent = new Failure(failure.category(), failure.getMessage(), failure.context());
        write(FAILURE, ValueWriter.encode(sent), out);
    }

    private static void write(int kind, byte[] payload, OutputStream out) throws IOException {
        out.write(ByteBuffer.allocate(HEADER_BYTES).put((byte) kind).putInt(payload.length).array());
        out.write(payload);
    }

    /**
     * Gives the rows to the consumer, and throws the sender's failure if there is one.
     *
     * @param bytesRead is told the size of each frame
     * @return false if the consumer stopped before the end
     */
    public static boolean read(InputStream in, List<DataType> types, BatchConsumer consumer, LongConsumer bytesRead)
            throws IOException {
        BatchCodec codec = new BatchCodec(types);
        DataInputStream frames = new DataInputStream(in);
        while (true) {
            int kind = frames.readByte();
            int length = frames.readInt();
            if (kind < ROWS || kind > FAILURE || length < 0) {
                throw new IOException("The reply is not a query result");
            }
            byte[] payload = new byte[length];
            frames.readFully(payload);
            bytesRead.accept((long) HEADER_BYTES + length);
            if (kind == END) {
                return true;
            }
            if (kind == FAILURE) {
                Failure failure = ValueReader.decode(payload, Failure.class);
                throw new RowanException(failure.category(), failure.message(), failure.context(), null);
            }
            if (!consumer.accept(codec.decode(payload))) {
                return false;
            }
        }
    }
}
