package dev.rowan.segments.ingest;

import dev.rowan.contracts.task.PartRunner;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.service.ErrorReply;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One try at a part of a load, on the node that does it. */
final class RunningPart extends DetachedTask {
    private PartRunner.@Nullable Written result;
    private PartRunner.@Nullable Failure failure;
    private long lastAskedNanos = System.nanoTime();
    private boolean over;
    private boolean handedOver;

    RunningPart(Execution execution) {
        super(execution);
    }

    void run(Supplier<PartRunner.Written> work) {
        PartRunner.Written written = null;
        try (Execution _ = execution()) {
            written = work.get();
        } catch (RuntimeException | Error e) {
            fail(ErrorReply.of(e).toException());
        }
        if (!finish(written)) {
            rollBack();
        }
    }

    private synchronized boolean finish(PartRunner.@Nullable Written written) {
        over = true;
        result = failure == null ? written : null;
        return failure == null;
    }

    /** Returns whether the work has ended, and so can no longer clean up after itself. */
    private synchronized boolean fail(RowanException reason) {
        failure = failure == null ? new PartRunner.Failure(reason.category(), reason.getMessage()) : failure;
        result = null;
        execution().cancel(reason);
        return over;
    }

    synchronized boolean isRunning() {
        return !over;
    }

    synchronized PartRunner.Status status() {
        lastAskedNanos = System.nanoTime();
        handedOver |= result != null;
        return new PartRunner.Status(progress(), result, failure);
    }

    void discard() {
        if (fail(new RowanException(RowanException.Category.CANCELED, "The part is no longer wanted"))) {
            rollBack();
        }
    }

    /** Whether nobody has asked for that long. The files are then deleted, unless someone may have committed them. */
    synchronized boolean lapse(Duration patience) {
        boolean lapsed = System.nanoTime() - lastAskedNanos > patience.toNanos();
        if (lapsed && !handedOver) {
            discard();
        }
        return lapsed;
    }
}
