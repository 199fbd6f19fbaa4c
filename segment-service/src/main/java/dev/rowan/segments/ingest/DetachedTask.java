package dev.rowan.segments.ingest;

import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.time.Interval;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The context of a write that no worker runs. It keeps what it is told, and its owner decides about the files. */
public class DetachedTask implements TaskContext {
    private static final Logger LOG = LoggerFactory.getLogger(DetachedTask.class);

    private final Execution execution;
    private final Queue<Runnable> rollbacks = new ConcurrentLinkedQueue<>();
    private volatile Supplier<TaskProgress> progress = () -> TaskProgress.NONE;

    public DetachedTask(Execution execution) {
        this.execution = execution;
    }

    public final TaskProgress progress() {
        return progress.get();
    }

    /** Runs each clean-up once. */
    public final void rollBack() {
        for (Runnable cleanup = rollbacks.poll(); cleanup != null; cleanup = rollbacks.poll()) {
            try {
                cleanup.run();
            } catch (RuntimeException e) {
                LOG.warn("Cannot clean up after a write", e);
            }
        }
    }

    @Override
    public final Execution execution() {
        return execution;
    }

    @Override
    public long lease(String table, List<Interval> intervals) {
        throw new IllegalStateException("Only a task on a worker can hold a lease");
    }

    @Override
    public final void reportProgress(Supplier<TaskProgress> source) {
        progress = source;
    }

    @Override
    public void log(String line) {
        LOG.debug(line);
    }

    @Override
    public final void onRollback(Runnable cleanup) {
        rollbacks.add(cleanup);
    }
}
