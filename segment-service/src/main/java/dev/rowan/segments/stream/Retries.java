package dev.rowan.segments.stream;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.ErrorReply;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Repeats calls that fail for a reason that may pass, for as long as a session lasts. */
final class Retries {
    private static final long FIRST_PAUSE_MILLIS = 20;
    private static final long MAX_PAUSE_MILLIS = 1000;

    private final CountDownLatch ended = new CountDownLatch(1);
    private final Map<Thread, String> troubles = new ConcurrentHashMap<>();

    /** Only a refusal ends it, so the call must be one that may be repeated after an unknown outcome. */
    <T> T get(Supplier<T> call) {
        return get(call, () -> true);
    }

    <T> T get(Supplier<T> call, BooleanSupplier mayRepeat) {
        try {
            for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
                try {
                    return call.get();
                } catch (RuntimeException e) {
                    if (isRefusal(e) || !mayRepeat.getAsBoolean()) {
                        throw e;
                    }
                    troubles.put(Thread.currentThread(), ErrorReply.of(e).errorMessage());
                }
                pause(pause);
            }
        } finally {
            troubles.remove(Thread.currentThread());
        }
    }

    void run(Runnable call) {
        get(() -> {
            call.run();
            return true;
        });
    }

    /** Throws if the session ends meanwhile. */
    void pause(long millis) {
        try {
            if (!ended.await(millis, TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw cancelled();
    }

    static RowanException cancelled() {
        return new RowanException(RowanException.Category.CANCELED, "The stream has stopped on this node");
    }

    static boolean isRefusal(RuntimeException failure) {
        return switch (ErrorReply.of(failure).category()) {
            case INVALID_INPUT, UNAUTHORIZED, FORBIDDEN, NOT_FOUND, CONFLICT, CANCELED -> true;
            case CAPACITY_EXCEEDED, RUNTIME_FAILURE, SERVICE_UNAVAILABLE, TIMEOUT -> false;
        };
    }

    /** Why some call is being repeated. */
    Optional<String> trouble() {
        return troubles.values().stream().findAny();
    }

    void end() {
        ended.countDown();
    }

    boolean hasEnded() {
        return ended.getCount() == 0;
    }
}
