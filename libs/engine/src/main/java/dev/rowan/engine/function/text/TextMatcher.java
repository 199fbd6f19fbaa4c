package dev.rowan.engine.function.text;

import dev.rowan.engine.vector.Dictionary;
import org.jspecify.annotations.Nullable;

/** A test of strings, made on their UTF-8 bytes. */
public interface TextMatcher {
    /** The ids from {@code start} up to {@code end}, or all the others but null. */
    record IdRange(int start, int end, boolean outside) {}

    boolean matches(byte[] text, int from, int to);

    /** Bytes that every match holds, where looking for them first saves time. */
    default @Nullable Needle required() {
        return null;
    }

    /** Whether {@link #idsIn} has an answer. */
    default boolean isRange() {
        return false;
    }

    default @Nullable IdRange idsIn(Dictionary sorted) {
        return null;
    }
}
