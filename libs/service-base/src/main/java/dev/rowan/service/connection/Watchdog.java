package dev.rowan.service.connection;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.Execution;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Cancels executions that are past their timeout or whose client has gone. One thread looks at all of them in turn, so
 * a short query pays for neither a timer nor a system call.
 */
public final class Watchdog implements AutoCloseable {
    public static final long NO_TIMEOUT = 0;

    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
    private final Thread thread = Thread.ofPlatform().daemon().name("rowan-watchdog").start(this::patrol);

    /** Watches until the execution closes. On a request's thread, the request's body must have been read. */
    public Watch watch(Execution execution, long timeoutMillis) {
        Watch watch = new Watch(execution, timeoutMillis, ClientConnection.current().orElse(null));
        watches.add(watch);
        execution.onClose(() -> {
            watch.releaseConnection();
            watches.remove(watch);
        });
        return watch;
    }

    private void patrol() {
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(TICK_NANOS);
            watches.forEach(Watch::inspect);
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    /** One execution's clock and client. */
    public static final class Watch {
        private final Execution execution;
        private final long timeoutMillis;
        private final long startNanos = System.nanoTime();
        private @Nullable ClientConnection connection;

        private Watch(Execution execution, long timeoutMillis, @Nullable ClientConnection connection) {
            this.execution = execution;
            this.timeoutMillis = timeoutMillis;
            this.connection = connection;
        }

        /** The timeout to pass on to work that starts now. */
        public long remainingMillis() {
            return timeoutMillis == NO_TIMEOUT ? NO_TIMEOUT : Math.max(1, timeoutMillis - elapsedMillis());
        }

        /** Cancels the execution if its time is up, without waiting for the next round. */
        public void checkTimeout() {
            if (timeoutMillis != NO_TIMEOUT && elapsedMillis() >= timeoutMillis) {
                execution.cancel(new RowanException(
                        Category.TIMEOUT, "Query timed out. The context key [timeout] sets the limit in milliseconds"));
            }
        }

        private long elapsedMillis() {
            return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
        }

        private synchronized void inspect() {
            checkTimeout();
            if (connection != null && System.nanoTime() - startNanos > TICK_NANOS && connection.closedByClient()) {
                connection = null;
                execution.cancel(new RowanException(Category.CANCELED, "Query cancelled: its connection was closed"));
            }
        }

        private synchronized void releaseConnection() {
            connection = null;
        }
    }
}
