package dev.rowan.query.jdbc;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.rowan.contracts.Trace;
import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.ResultColumn;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.query.sql.Statements;
import dev.rowan.service.ErrorReply;
import dev.rowan.service.connection.ClientConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.Service;
import org.jspecify.annotations.Nullable;

/**
 * A result that a driver takes a frame at a time. The query runs on a thread of its own, one frame ahead, so that it
 * encodes the next while the driver reads the last.
 */
final class Cursor {
    /** A fetch size is only a hint. Its default of 100 rows would spend all the time on round trips. */
    private static final int FRAME_BYTES = 512 << 10;
    private static final int MAX_PAUSED = 100;
    private static final Duration MAX_PAUSE = Duration.ofMinutes(30);
    private static final long POLL_MILLIS = 20;
    /** The user of each result that has more frames to come. */
    private static final Multiset<String> PAUSED = ConcurrentHashMultiset.create();
    private static final ExecutorService THREADS =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("rowan-jdbc-", 0).factory());

    private final Wire wire;
    private final Opening opening;
    private final long maxRows;
    /** It holds nothing, so a result that is abandoned keeps no frame once its query has ended. */
    private final BlockingQueue<Part> parts = new SynchronousQueue<>();
    private volatile @Nullable RunningQuery running;
    private volatile @Nullable RowanException failure;
    private long taken;

    /** Wraps the first frame, which goes out with the columns. */
    @FunctionalInterface
    interface Opening {
        Service.Response with(List<ResultColumn> columns, Meta.Frame first);
    }

    /** Runs a statement, and tells the cursor when it has started. */
    @FunctionalInterface
    interface Source {
        void run(Consumer<RunningQuery> started, Statements.Reply reply) throws IOException;
    }

    /** @param end the number of rows in this frame and those before it */
    record Part(byte[] reply, long end, boolean done) {}

    /** @param maxRows not positive for all */
    Cursor(Wire wire, Opening opening, long maxRows) {
        this.wire = wire;
        this.opening = opening;
        this.maxRows = maxRows;
    }

    void start(Source source) {
        Caller caller = Caller.current();
        Trace trace = Trace.current();
        THREADS.execute(() -> {
            try (var _ = caller.enter(); var _ = trace.enter()) {
                source.run(this::started, this::send);
            } catch (IOException | RuntimeException | Error e) {
                fail(e);
            } finally {
                running = null;
            }
        });
    }

    private void started(RunningQuery query) {
        running = query;
        RowanException reason = failure;
        if (reason != null) {
            query.cancel(reason);
        }
    }

    private void send(PlannedQuery query, RunningQuery run) {
        try (Frames frames = new Frames(query, run)) {
            try {
                run.executor().execute(maxRows > 0 ? new Plan.Limit(query.plan(), 0, maxRows) : query.plan(), frames);
                frames.hand(true);
            } catch (RuntimeException e) {
                if (frames.sent == 0) {
                    throw e;
                }
                fail(e);
            }
        }
    }

    private void fail(Throwable cause) {
        ErrorReply error = ErrorReply.of(cause);
        failure = new RowanException(error.category(), error.errorMessage(), error.context(), cause);
        // Wakes the reader, if it is waiting.
        var _ = parts.offer(new Part(new byte[0], 0, true));
    }

    /** Waits for the frame that begins at this row. A result that has failed never seems to have ended. */
    synchronized Part take(long offset) throws InterruptedException {
        if (offset != taken) {
            throw RowanException.invalid("The result goes on at row %d, and cannot be read from row %d", taken, offset);
        }
        while (true) {
            Part part = parts.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            RowanException reason = failure;
            if (reason != null) {
                throw reason;
            }
            if (part != null) {
                taken = part.end();
                return part;
            }
            if (ClientConnection.current().filter(ClientConnection::closedByClient).isPresent()) {
                close();
            }
        }
    }

    void close() {
        RowanException reason = new RowanException(RowanException.Category.CANCELED, "The result was closed");
        failure = reason;
        RunningQuery query = running;
        if (query != null) {
            query.cancel(reason);
        }
    }

    private final class Frames implements BatchConsumer, AutoCloseable {
        private final List<ResultColumn> columns;
        private final FrameWriter writer;
        private final RunningQuery run;
        private final String user = Caller.current().id();
        private long sent;
        private long written;
        private boolean counted;

        Frames(PlannedQuery query, RunningQuery run) {
            this.columns = query.columns();
            this.writer = wire.frames(query);
            this.run = run;
        }

        @Override
        public boolean accept(Batch batch) {
            Vector[] vectors = batch.columns().toArray(Vector[]::new);
            for (int row = 0; row < batch.size(); row++) {
                if (writer.bytes() >= FRAME_BYTES) {
                    hand(false);
                }
                writer.add(vectors, row);
                written++;
            }
            return true;
        }

        void hand(boolean done) {
            if (!done && !counted) {
                counted = true;
                if (PAUSED.add(user, 1) >= MAX_PAUSED) {
                    throw new RowanException(RowanException.Category.CAPACITY_EXCEEDED,
                            "You have " + MAX_PAUSED + " large results open. Close statements once they are read");
                }
            }
            Meta.Frame frame = writer.take(sent, done);
            Service.Response reply =
                    sent == 0 ? opening.with(columns, frame) : new Service.FetchResponse(frame, false, false, null);
            Part part = new Part(wire.write(reply), written, done);
            if (!parts.offer(part)) {
                run.pauseWhile(() -> awaitRoom(part));
            }
            sent = written;
        }

        private void awaitRoom(Part part) {
            long deadline = System.nanoTime() + MAX_PAUSE.toNanos();
            while (!offer(part)) {
                run.checkpoint();
                if (System.nanoTime() > deadline) {
                    throw new RowanException(RowanException.Category.TIMEOUT,
                            "The result was closed, as none of it was read for " + MAX_PAUSE.toMinutes() + " minutes");
                }
            }
        }

        private boolean offer(Part part) {
            try {
                return parts.offer(part, POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void close() {
            if (counted) {
                PAUSED.remove(user);
            }
        }
    }
}
