package dev.rowan.metadata.task;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.ClaimedTask;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskUpdate;
import dev.rowan.engine.error.RowanException;
import dev.rowan.metadata.catalog.Grant;
import dev.rowan.metadata.catalog.VersionedCatalog;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.database.Write;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.data.domain.Limit;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredTaskQueue implements TaskQueue {
    /** How long a task stays with a worker that has gone silent. */
    static final Duration HOLD = Duration.ofSeconds(20);
    /** A task that brings its worker down must not do so for ever. */
    static final int MAX_ATTEMPTS = 5;

    private static final Set<TaskState> QUEUED = Set.of(TaskState.PENDING);
    private static final Set<TaskState> HELD = Set.of(TaskState.RUNNING, TaskState.WAITING);

    private final Database database;
    private final Tasks tasks;
    private final Leases leases;
    private final TaskLifecycle lifecycle;
    private final VersionedCatalog catalog;

    StoredTaskQueue(Database database, Tasks tasks, Leases leases, TaskLifecycle lifecycle, VersionedCatalog catalog) {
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
            return tasks.oldest(QUEUED, Limit.of(1)).stream().findFirst().map(task -> hand(write, task, worker));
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
        for (Task task : tasks.oldest(HELD, Limit.unlimited())) {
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
    public Optional<Long> lease(LeaseRequest request) {
        return database.write(write -> {
            Task task = renew(write, request.attempt());
            takeBack(write, other -> other.heldUntil < write.now());
            Lease lease = leases.findById(task.id).orElseGet(() -> leases.save(new Lease(request, write.nextTicket())));
            if (lease.snapshot == null && leases.findAll().stream().noneMatch(lease::waitsFor)) {
                lease.snapshot = write.revision();
            }
            task.state = lease.snapshot == null ? TaskState.WAITING : TaskState.RUNNING;
            return Optional.ofNullable(lease.snapshot);
        });
    }

    @Override
    public void succeed(Success success) {
        database.update(write -> {
            if (!hasEnded(success.update().attempt(), TaskState.SUCCESS)) {
                Task task = renew(write, success.update().attempt());
                Grant lease = leases.findById(task.id).flatMap(Lease::grant).orElse(null);
                catalog.commit(write, task.id, success.change(), lease);
                task.segmentsPublished = success.change().added().size();
                lifecycle.record(write, task, success.update());
                lifecycle.end(write, task, null);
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
