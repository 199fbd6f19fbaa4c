package dev.rowan.segments.worker;

import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.ClaimedTask;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskUpdate;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.service.ErrorReply;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One attempt at a task, from its claim to its commit. */
final class RunningTask implements TaskContext {
    private static final Logger LOG = LoggerFactory.getLogger(RunningTask.class);
    private static final Duration HEARTBEAT = Duration.ofMillis(500);
    private static final Duration COMMIT_RETRY = Duration.ofSeconds(1);
    private static final int COMMIT_TRIES = 30;
    private static final int MAX_BUILDS = 5;

    private final Attempt attempt;
    private final TaskDefinition definition;
    private final TaskQueue queue;
    private final Crew crew;
    private final Execution execution;
    private final Semaphore slots;
    private final Signal heartbeatDue = new Signal();
    private final Signal leaseNews = new Signal();
    private final Queue<String> unsentLog = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> rollbacks = new ConcurrentLinkedQueue<>();
    private volatile Supplier<TaskProgress> progress = () -> TaskProgress.NONE;
    private volatile Secrets secrets = Secrets.NONE;
    private volatile boolean leased;
    private volatile long snapshot;
    private volatile boolean abandoned;
    private volatile boolean over;

    RunningTask(ClaimedTask claimed, TaskQueue queue, Crew crew, Execution execution, Semaphore slots) {
        this.attempt = claimed.attempt();
        this.definition = claimed.definition();
        this.queue = queue;
        this.crew = crew;
        this.execution = execution;
        this.slots = slots;
    }

    void run() {
        try (execution) {
            JsonNode payload = JsonMapper.shared().readTree(definition.payload());
            secrets = Secrets.in(payload);
            LiveSources.of(payload).forEach(table -> crew.streams().commitLiveRows(table, execution::checkpoint));
            for (int builds = 1; !buildAndCommit(builds < MAX_BUILDS); builds++) {
                // With all the table's time leased, little is left that could get in the way again.
                queue.release(attempt);
                leased = false;
                lease(definition.table(), List.of(Interval.ETERNITY));
            }
        } catch (RuntimeException | Error e) {
            // These files were in no commit that was sent, so they are certainly unused.
            rollBack(rollbacks);
            fail(e);
        } finally {
            over = true;
            heartbeatDue.raise();
        }
    }

    /** Returns false if another commit got in the way, and the task is to be built again. */
    private boolean buildAndCommit(boolean mayRebuild) {
        TableChange built = crew.runnerOf(definition.type()).run(definition, this);
        TableChange change = built.readAt() == 0 ? built.withReadAt(snapshot) : built;
        boolean nothing = built.equals(TableChange.none(built.table()));
        if (nothing) {
            rollBack(rollbacks);
        }
        Commit commit = nothing ? new Commit(List.of()) : crew.views().maintain(change, this);
        // Out of reach from here on: no failure may delete files that the catalog could have taken.
        Queue<Runnable> sent = new ArrayDeque<>(rollbacks);
        rollbacks.clear();
        for (int tries = 1; ; tries++) {
            try {
                send(update -> queue.succeed(new TaskQueue.Success(update, commit)));
                return true;
            } catch (RuntimeException e) {
                Category category = ErrorReply.of(e).category();
                boolean refused = category == Category.CONFLICT || category == Category.INVALID_INPUT;
                boolean raced = Conflict.of(e).isPresent();
                if (raced && mayRebuild && !change.kind().background()) {
                    // An earlier sending may yet arrive and apply, so its files are left to garbage collection.
                    log(e.getMessage() + ", so the task begins again");
                    return false;
                }
                if (refused || tries == COMMIT_TRIES || abandoned) {
                    // Unless it was refused for good, or the task now provably fails, the commit may go through.
                    if (fail(e) || (refused && !raced)) {
                        rollBack(sent);
                    }
                    return true;
                }
                LOG.warn("The commit of task {} will be sent again: {}", attempt.taskId(), e.toString());
                LockSupport.parkNanos(COMMIT_RETRY.toNanos());
            }
        }
    }

    /** Returns whether the task is now recorded as failed. If not, its hold lapses and it runs again. */
    private boolean fail(Throwable failure) {
        if (abandoned) {
            return false;
        }
        ErrorReply reason = ErrorReply.of(failure);
        if (reason.category() == Category.RUNTIME_FAILURE) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            LOG.error("Task {} failed: {}", attempt.taskId(), secrets.hide(trace.toString()));
        }
        try {
            send(update -> queue.fail(new TaskQueue.Failure(update, secrets.hide(reason.errorMessage()))));
            return true;
        } catch (RuntimeException e) {
            LOG.warn("Cannot record the failure of task {}: {}", attempt.taskId(), e.getMessage());
            return false;
        }
    }

    private void rollBack(Queue<Runnable> cleanups) {
        for (Runnable cleanup = cleanups.poll(); cleanup != null; cleanup = cleanups.poll()) {
            try {
                cleanup.run();
            } catch (RuntimeException e) {
                LOG.warn("Cannot clean up after task {}", attempt.taskId(), e);
                if (ErrorReply.of(e).category() == Category.SERVICE_UNAVAILABLE) {
                    // Each of the other files would wait as long for deep storage. They are swept up as orphans.
                    rollbacks.clear();
                }
            }
        }
    }

    void sendHeartbeats() {
        try {
            for (heartbeatDue.await(HEARTBEAT); !over; heartbeatDue.await(HEARTBEAT)) {
                try {
                    send(queue::heartbeat);
                } catch (RuntimeException | OutOfMemoryError e) {
                    if (e instanceof RowanException refusal && refusal.category() == Category.CONFLICT) {
                        stop(refusal);
                        return;
                    }
                    LOG.warn("A heartbeat of task {} was lost: {}", attempt.taskId(), e.toString());
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** Log lines leave the queue only once they have arrived. */
    private synchronized void send(Consumer<TaskUpdate> call) {
        List<String> lines = List.copyOf(unsentLog);
        call.accept(new TaskUpdate(attempt, progress.get(), lines));
        lines.forEach(_ -> unsentLog.remove());
    }

    /** The end of another task may free a lease, and the end of this one is a shutdown, which a heartbeat confirms. */
    void noticeEndOf(String taskId) {
        (taskId.equals(attempt.taskId()) ? heartbeatDue : leaseNews).raise();
    }

    void abandon() {
        abandoned = true;
        stop(new RowanException(Category.CANCELED, "The worker is stopping"));
    }

    private void stop(RowanException reason) {
        execution.cancel(reason);
        leaseNews.raise();
    }

    @Override
    public long lease(String table, List<Interval> intervals) {
        if (leased) {
            // It is being built again, under a lease of all time. A second checkpoint could wait for that very lease.
            return snapshot;
        }
        TaskQueue.LeaseRequest request = new TaskQueue.LeaseRequest(attempt, table, intervals);
        await(table, () -> Optional.of(queue.turn(request)).filter(Boolean::booleanValue));
        crew.streams().commitLiveRows(table, execution::checkpoint);
        snapshot = await(table, () -> queue.lease(request));
        leased = true;
        return snapshot;
    }

    private <T> T await(String table, Supplier<Optional<T>> question) {
        Optional<T> answer = ask(question);
        if (answer.isPresent()) {
            return answer.get();
        }
        log("Waiting for an earlier task that changes the same time in [" + table + "]");
        slots.release();
        try {
            while (answer.isEmpty()) {
                leaseNews.await(Worker.POLL);
                execution.checkpoint();
                answer = ask(question);
            }
            return answer.get();
        } catch (InterruptedException _) {
            throw new RowanException(Category.CANCELED, "The task was interrupted while it waited for its lease");
        } finally {
            slots.acquireUninterruptibly();
        }
    }

    private static <T> Optional<T> ask(Supplier<Optional<T>> question) {
        try {
            return question.get();
        } catch (RuntimeException e) {
            if (ErrorReply.of(e).category() == Category.SERVICE_UNAVAILABLE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Execution execution() {
        return execution;
    }

    @Override
    public void reportProgress(Supplier<TaskProgress> source) {
        progress = source;
    }

    @Override
    public void log(String line) {
        unsentLog.add(Instants.format(System.currentTimeMillis()) + " " + secrets.hide(line));
    }

    @Override
    public void onRollback(Runnable cleanup) {
        rollbacks.add(cleanup);
    }
}
