package dev.rowan.ingestion.push;

import dev.rowan.engine.error.RowanException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;

/** One request's share of the memory that the bodies of all pushes may take together. */
final class BodyBudget implements AutoCloseable {
    static final int MAX_BODY_BYTES = 64 << 20;
    private static final int PIECE_BYTES = 64 << 10;

    private final Semaphore shared;
    private int held;

    /** @param shared has a permit for each byte */
    BodyBudget(Semaphore shared) {
        this.shared = shared;
    }

    byte[] read(InputStream body) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte[] piece = body.readNBytes(PIECE_BYTES); piece.length > 0; piece = body.readNBytes(PIECE_BYTES)) {
            growTo(bytes.size() + piece.length);
            bytes.writeBytes(piece);
        }
        return bytes.toByteArray();
    }

    void growTo(int bytes) {
        if (bytes > MAX_BODY_BYTES) {
            throw RowanException.invalid("The events take more than the limit of %d MiB", MAX_BODY_BYTES >> 20);
        }
        if (bytes > held) {
            if (!shared.tryAcquire(bytes - held)) {
                throw new RowanException(
                        RowanException.Category.SERVICE_UNAVAILABLE, "Too many events are being pushed at once");
            }
            held = bytes;
        }
    }

    @Override
    public void close() {
        shared.release(held);
    }
}
