package dev.rowan.metadata.task;

import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.error.RowanException;
import dev.rowan.metadata.database.Database;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredTaskStore implements TaskStore {
    private final Database database;
    private final Tasks tasks;
    private final LogLines logLines;
    private final TaskLifecycle lifecycle;

    StoredTaskStore(Database database, Tasks tasks, LogLines logLines, TaskLifecycle lifecycle) {
        this.database = database;
        this.tasks = tasks;
        this.logLines = logLines;
        this.lifecycle = lifecycle;
    }

    @Override
    public void submit(TaskDefinition task, String submission) {
        database.update(write -> {
            Optional<Task> known = tasks.findById(task.id());
            if (known.isPresent()) {
                if (submission.equals(known.get().submission)) {
                    return;
                }
                throw RowanException.invalid("Task [%s] already exists", task.id());
            }
            Task queued = new Task(task, write.nextTicket(), write.now());
            queued.submission = submission;
            write.insert(queued);
            write.insert(new TaskPayload(task));
            write.announce(new Event.TaskQueued(task.id()));
        });
    }

    @Override
    public Optional<TaskStatus> status(String id) {
        return tasks.findById(id).map(Task::toStatus);
    }

    @Override
    public Optional<TaskDefinition> definition(String id) {
        return tasks.findById(id).map(lifecycle::definition);
    }

    @Override
    public List<String> log(String id) {
        return logLines.of(id);
    }

    @Override
    public List<TaskStatus> list(TaskFilter filter) {
        List<Task> found = tasks.newest(
                filter.states(),
                Objects.requireNonNullElse(filter.table(), ""),
                Objects.requireNonNullElse(filter.type(), ""),
                filter.created().start(),
                filter.created().end(),
                Limit.of(filter.limit()));
        return found.stream().map(Task::toStatus).toList();
    }

    @Override
    public boolean shutdown(String id) {
        return database.write(write -> {
            Optional<Task> task = tasks.findById(id);
            if (task.isPresent() && !task.get().state.ended()) {
                lifecycle.end(write, task.get(), "Shutdown request from user");
            }
            return task.isPresent();
        });
    }
}
