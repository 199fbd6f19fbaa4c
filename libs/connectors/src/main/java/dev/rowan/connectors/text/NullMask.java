package dev.rowan.connectors.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Marks the null rows of a numeric column. It takes no memory until there is one. */
final class NullMask {
    private byte[] nulls = {};

    void set(int row) {
        if (row >= nulls.length) {
            nulls = Arrays.copyOf(nulls, Decoder.capacity(nulls.length, row + 1));
        }
        nulls[row] = 1;
    }

    byte @Nullable [] build(int size) {
        return nulls.length == 0 ? null : Arrays.copyOf(nulls, size);
    }
}
