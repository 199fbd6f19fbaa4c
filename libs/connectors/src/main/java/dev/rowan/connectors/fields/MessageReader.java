package dev.rowan.connectors.fields;

import dev.rowan.connectors.read.Records;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the keys or the values of a stream. No message's faults touch the rows of another. */
public interface MessageReader {
    /** So much of a row is kept to show. */
    int SHOWN_BYTES = 16 << 10;

    /**
     * @param origins for each row, the index of its message
     * @param positions which of its message's rows a row is
     */
    record Rows(Records records, IntUnaryOperator origins, IntUnaryOperator positions, IntFunction<String> texts) {}

    /** Gives the fields that rows have from outside their messages. */
    @FunctionalInterface
    interface Supplement {
        Supplement NONE = (_, _) -> Map.of();

        Map<String, FieldValues> fields(IntUnaryOperator origins, int size);
    }

    /** A null or empty message has no rows. The buffers' positions do not move. */
    void read(List<@Nullable ByteBuffer> messages, Supplement supplement, Consumer<Rows> consumer);
}
