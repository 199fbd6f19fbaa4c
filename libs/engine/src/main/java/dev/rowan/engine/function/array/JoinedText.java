package dev.rowan.engine.function.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.StringVector;
import java.nio.ByteBuffer;

/** Joins strings with a separator between them. */
public final class JoinedText {
    /** The longest text that joining makes. */
    static final int MAX_BYTES = 64 << 20;

    private static final byte[] NULL_TEXT = "null".getBytes(UTF_8);

    private JoinedText() {}

    /** The UTF-8 text of a range of rows. As in Druid, a null is written as the word. */
    public static byte[] of(StringVector parts, int from, int to, byte[] separator) {
        long length = (long) Math.max(0, to - from - 1) * separator.length;
        for (int row = from; row < to; row++) {
            int id = parts.ids()[row];
            length += id == Dictionary.NULL_ID
                    ? NULL_TEXT.length
                    : parts.dictionary().page(id).length(id);
        }
        if (length > MAX_BYTES) {
            throw RowanException.invalid(
                    "Joining %,d values would make a string longer than the limit of %d MiB",
                    to - from, MAX_BYTES >> 20);
        }
        ByteBuffer text = ByteBuffer.allocate((int) length);
        for (int row = from; row < to; row++) {
            int id = parts.ids()[row];
            if (row > from) {
                text.put(separator);
            }
            if (id == Dictionary.NULL_ID) {
                text.put(NULL_TEXT);
            } else {
                DictionaryPage page = parts.dictionary().page(id);
                text.put(page.bytes(), page.start(id), page.length(id));
            }
        }
        return text.array();
    }
}
