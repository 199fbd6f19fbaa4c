package dev.rowan.contracts.task;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.time.Interval;
import java.util.List;
import java.util.function.Supplier;

/** What a running task may ask of its worker. Any thread may call it. */
public interface TaskContext {
    /** Cancelled when the task is shut down or fenced, and closed by the worker. */
    Execution execution();

    /**
     * Waits for the right to replace these intervals, and returns the version of the table that will be replaced. A
     * task leases once, before it reads; it names {@link Interval#ETERNITY} if it does not know its intervals yet.
     */
    long lease(String table, List<Interval> intervals);

    /** Names where progress is read, at each heartbeat and at the end, whether the task fails or not. */
    void reportProgress(Supplier<TaskProgress> progress);

    void log(String line);

    /** Adds a clean-up, such as deleting a file, that runs only once it is certain that nothing was committed. */
    void onRollback(Runnable cleanup);
}
