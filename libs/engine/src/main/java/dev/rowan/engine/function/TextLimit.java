package dev.rowan.engine.function;

import dev.rowan.engine.error.RowanException;

/** Bounds the text that a function may make, so that a short expression cannot exhaust the heap. */
public final class TextLimit {
    public static final int MAX_LENGTH = 16 << 20;
    private static final long MAX_BATCH_LENGTH = 128 << 20;

    private TextLimit() {}

    /** Checks the length of a result before it is made. */
    public static int check(String function, long length) {
        if (length > MAX_LENGTH) {
            throw RowanException.invalid("Function [%s] would make a string longer than %d", function, MAX_LENGTH);
        }
        return (int) length;
    }

    /** Checks the total length of the results so far in one batch. */
    public static void checkBatch(long length) {
        if (length > MAX_BATCH_LENGTH) {
            throw RowanException.invalid(
                    "An expression makes more than %d MiB of text for one batch of rows", MAX_BATCH_LENGTH >> 20);
        }
    }
}
