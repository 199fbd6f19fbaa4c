package dev.rowan.metadata.task;

import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskUpdate;
import dev.rowan.engine.time.Instants;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Write;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The steps in a task's life that submitters and workers share. */
@Component
final class TaskLifecycle {
    private static final int MAX_LOG_LINES = 10_000;

    private final Leases leases;
    private final TaskPayloads payloads;
    private final TaskMeters meters;

    TaskLifecycle(Leases leases, TaskPayloads payloads, TaskMeters meters) {
        this.meters = meters;
        this.leases = leases;
        this.payloads = payloads;
    }

    TaskDefinition definition(Task task) {
        return new TaskDefinition(task.id, task.type, task.tableName, payloads.findById(task.id).orElseThrow().json);
    }

    void record(Write write, Task task, TaskUpdate update) {
        task.progress = Columns.toJson(update.progress());
        for (String line : update.log()) {
            if (task.logLines < MAX_LOG_LINES) {
                write.insert(new LogLine(write.nextTicket(), task.id, line));
                if (++task.logLines == MAX_LOG_LINES) {
                    note(write, task, "The log has reached its limit of " + MAX_LOG_LINES + " lines");
                }
            }
        }
    }

    void note(Write write, Task task, String text) {
        write.insert(new LogLine(write.nextTicket(), task.id, Instants.format(write.now()) + " " + text));
    }

    void requeue(Write write, Task task) {
        task.state = TaskState.PENDING;
        task.progress = Columns.toJson(TaskProgress.NONE);
        leases.deleteById(task.id);
        note(write, task, "Its worker stopped before committing anything, so the task will run again");
        write.announce(new Event.TaskQueued(task.id));
    }

    void succeed(Write write, Task task, TaskQueue.Success success) {
        record(write, task, success.update());
        meters.committed(write, success.commit(), success.update().progress());
        end(write, task, null);
    }

    /** Without an error, the task is a success. */
    void end(Write write, Task task, @Nullable String error) {
        task.state = error == null ? TaskState.SUCCESS : TaskState.FAILED;
        task.error = error == null ? null : Columns.storable(error);
        task.durationMillis = write.now() - task.startedAt;
        leases.deleteById(task.id);
        note(write, task, error == null ? "Committed " + task.segmentsPublished + " segment(s)" : "Failed: " + error);
        meters.ended(write, error == null);
        write.announce(new Event.TaskEnded(task.id));
    }
}
