package dev.rowan.metadata.task;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.ClaimedTask;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskUpdate;
import dev.rowan.engine.error.RowanException;
import dev.rowan.metadata.catalog.Committer;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.database.Write;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredTaskQueue implements TaskQueue {
    /** How long a task stays with a worker that has gone silent. */
    static final Duration HOLD = Duration.ofSeconds(20);
    /** A task that brings its worker down must not do so for ever. */
    static final int MAX_ATTEMPTS = 5;


    private final Database database;
    private final Tasks tasks;
    private final Leases leases;
    private final TaskLifecycle lifecycle;
    private final Committer catalog;

    StoredTaskQueue(Database database, Tasks tasks, Leases leases, TaskLifecycle lifecycle, Committer catalog) {
        this.database = database;
        this.tasks = tasks;
        this.leases = leases;
        this.lifecycle = lifecycle;
        this.catalog = catalog;
    }

    @Override
    public Optional<ClaimedTask> claim(Node worker) {
        return database.write(write -> {
            takeBack(write, task -> task.heldUntil < write.now() || task.worker().filter(holder ->
                    holder.id().equals(worker.id()) && holder.startedAt() != worker.startedAt()).isPresent());
            return tasks.oldestQueued().map(task -> hand(write, task, worker));
        });
    }

    private ClaimedTask hand(Write write, Task task, Node worker) {
        task.state = TaskState.RUNNING;
        task.attempt++;
        task.worker = Columns.toJson(worker);
        task.startedAt = write.now();
        task.heldUntil = write.now() + HOLD.toMillis();
        lifecycle.note(write, task, "Attempt " + task.attempt + " began on " + worker.hostAndPort());
        return new ClaimedTask(new Attempt(task.id, task.attempt), lifecycle.definition(task));
    }

    /** Fences the workers of the abandoned tasks, and frees their leases. */
    private void takeBack(Write write, Predicate<Task> abandoned) {
        for (Task task : tasks.held()) {
            if (!abandoned.test(task)) {
                continue;
            }
            if (task.attempt < MAX_ATTEMPTS) {
                lifecycle.requeue(write, task);
            } else {
                lifecycle.end(write, task, "The task's worker stopped in each of " + MAX_ATTEMPTS + " attempts");
            }
        }
    }

    @Override
    public void heartbeat(TaskUpdate update) {
        database.update(write -> lifecycle.record(write, renew(write, update.attempt()), update));
    }

    @Override
    public boolean turn(LeaseRequest request) {
        return database.write(write -> queueFor(write, request).isPresent());
    }

    @Override
    public Optional<Long> lease(LeaseRequest request) {
        return database.write(write -> queueFor(write, request).map(lease -> {
            if (lease.snapshot == null) {
                lease.snapshot = write.revision();
            }
            return lease.snapshot;
        }));
    }

    /** The task's lease, if its turn has come. */
    private Optional<Lease> queueFor(Write write, LeaseRequest request) {
        Task task = renew(write, request.attempt());
        takeBack(write, other -> other.heldUntil < write.now());
        Lease lease = leases.findById(task.id).orElseGet(() -> leases.save(new Lease(request, write.nextTicket())));
        boolean waits = leases.findAll().stream().anyMatch(lease::waitsFor);
        task.state = waits ? TaskState.WAITING : TaskState.RUNNING;
        return waits ? Optional.empty() : Optional.of(lease);
    }

    @Override
    public void release(Attempt attempt) {
        database.update(write -> leases.deleteById(renew(write, attempt).id));
    }

    @Override
    public void succeed(Success success) {
        database.update(write -> {
            if (!hasEnded(success.update().attempt(), TaskState.SUCCESS)) {
                Task task = renew(write, success.update().attempt());
                catalog.apply(write, task.id, success.commit());
                task.segmentsPublished = success.commit().changes().stream().findFirst()
                        .map(change -> change.added().size()).orElse(0);
                lifecycle.succeed(write, task, success);
            }
        });
    }

    @Override
    public void fail(Failure failure) {
        database.update(write -> {
            if (!hasEnded(failure.update().attempt(), TaskState.FAILED)) {
                Task task = renew(write, failure.update().attempt());
                lifecycle.record(write, task, failure.update());
                lifecycle.end(write, task, failure.error());
            }
        });
    }

    private boolean hasEnded(Attempt attempt, TaskState outcome) {
        return tasks.findById(attempt.taskId())
                .filter(task -> task.attempt == attempt.number() && task.state == outcome)
                .isPresent();
    }

    /** The fence: every call of a worker passes here. */
    private Task renew(Write write, Attempt attempt) {
        Task task = tasks.findById(attempt.taskId())
                .filter(found -> found.isHeldBy(attempt))
                .orElseThrow(() -> new RowanException(
                        RowanException.Category.CONFLICT,
                        "Attempt " + attempt.number() + " no longer holds task [" + attempt.taskId() + "]"));
        task.heldUntil = write.now() + HOLD.toMillis();
        return task;
    }
}
