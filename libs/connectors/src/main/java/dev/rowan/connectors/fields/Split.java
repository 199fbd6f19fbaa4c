package dev.rowan.connectors.fields;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A part of a file that one worker reads.
 *
 * @param bytes its share of the file's size
 */
public record Split(long bytes, Opener opener) {
    @FunctionalInterface
    public interface Opener {
        /** @param batchBytes about how much memory one batch should take */
        Batches open(int batchBytes) throws IOException;
    }

    @FunctionalInterface
    public interface Batches {
        /** Null at the end. The message of an exception goes on from the file's name. */
        @Nullable FieldBatch next() throws IOException;
    }
}
