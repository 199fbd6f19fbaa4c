package dev.rowan.service;

import java.util.function.Supplier;

/** Lets a write that runs on the query service wait for the catalog, whose reads there otherwise fail at once. */
public final class Patience {
    private static final ScopedValue<Runnable> CHECKPOINT = ScopedValue.newInstance();

    private Patience() {}

    /** @param checkpoint runs between tries, and throws if nobody wants the result any more */
    public static <T> T during(Runnable checkpoint, Supplier<T> work) {
        return ScopedValue.where(CHECKPOINT, checkpoint).call(work::get);
    }

    static boolean isAsked() {
        return CHECKPOINT.isBound();
    }

    static void checkpoint() {
        CHECKPOINT.orElse(() -> {}).run();
    }
}
