package dev.rowan.system.testing;

import dev.rowan.engine.error.RowanException;
import java.io.UncheckedIOException;
import java.time.Duration;

/** Waits for what happens in other processes. The deadline is generous, as it matters only to a test that fails. */
public final class Await {
    private static final Duration DEADLINE = Duration.ofMinutes(6);

    private Await() {}

    /** Runs the assertions until they hold, also past the refusals of a service that is not ready for them. */
    public static void until(Runnable assertions) {
        long deadline = System.nanoTime() + DEADLINE.toNanos();
        for (int attempt = 1; ; attempt++) {
            try {
                assertions.run();
                return;
            } catch (AssertionError | RowanException | UncheckedIOException e) {
                if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                rest(Duration.ofMillis(Math.min(20 * attempt, 500)));
            }
        }
    }

    public static void rest(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
