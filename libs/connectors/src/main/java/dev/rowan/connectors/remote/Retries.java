package dev.rowan.connectors.remote;

import dev.rowan.contracts.spec.Secrets;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The patience of one remote operation. An IOException is a fault that may pass; what cannot pass is thrown as a
 * RowanException. Giving up is unchecked too, so that no decompressor can take it for the end of its input.
 */
final class Retries {
    private static final int MAX_TRIES = 10;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(40);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    private static final Duration MAX_WAIT = Duration.ofMinutes(2);
    private static final long SLICE_MILLIS = 50;

    /** How long a server may stay silent before its connection counts as dropped. */
    static final Duration SILENCE = Duration.ofSeconds(30);

    private final String action;
    private int failures;
    private long firstFailure;

    @FunctionalInterface
    interface Call<T> {
        T run() throws IOException;
    }

    /** @param action completes "Cannot ..." */
    Retries(String action) {
        this.action = action;
    }

    static <T> T run(String action, Call<T> call) {
        Retries retries = new Retries(action);
        while (true) {
            try {
                return call.run();
            } catch (IOException e) {
                retries.pauseAfter(e);
            }
        }
    }

    static boolean mayPass(int httpStatus) {
        return httpStatus == 408 || httpStatus == 429 || (httpStatus >= 500 && httpStatus != 501);
    }

    static RowanException changed(String name) {
        return RowanException.invalid("[%s] changed while it was being read. Run the task again", name);
    }

    void noteProgress() {
        failures = 0;
    }

    /** Returns when it is time to try again, or throws. */
    void pauseAfter(IOException failure) {
        if (failures++ == 0) {
            firstFailure = System.nanoTime();
        }
        if (failures == MAX_TRIES || System.nanoTime() - firstFailure > MAX_WAIT.toNanos()) {
            throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE,
                    Secrets.redact("Cannot %s after %d tries: %s".formatted(action, failures, failure)));
        }
        long pause = Math.min(FIRST_PAUSE.toMillis() << (failures - 1), LONGEST_PAUSE.toMillis());
        try {
            for (long left = ThreadLocalRandom.current().nextLong(pause / 2, pause); left > 0; left -= SLICE_MILLIS) {
                Cancellation.check();
                Thread.sleep(Math.min(left, SLICE_MILLIS));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new RowanException(RowanException.Category.CANCELED, "Interrupted while trying to " + action);
        }
    }
}
