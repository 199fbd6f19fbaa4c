package dev.rowan.connectors.remote;

import dev.rowan.engine.exec.Execution;
import org.jspecify.annotations.Nullable;

/** Lets a remote operation, deep below some library's stream, learn that the work which it serves was cancelled. */
public final class Cancellation {
    private static final ScopedValue<Execution> SERVED = ScopedValue.newInstance();

    private Cancellation() {}

    /** Retries that this thread makes meanwhile end once the execution is cancelled. */
    public static <T extends @Nullable Object, X extends Exception> T during(
            Execution execution, ScopedValue.CallableOp<T, X> work) throws X {
        return ScopedValue.where(SERVED, execution).call(work);
    }

    static void check() {
        if (SERVED.isBound()) {
            SERVED.get().checkpoint();
        }
    }
}
