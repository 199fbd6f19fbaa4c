package dev.rowan.contracts.task;

import dev.rowan.contracts.catalog.TableChange;
import java.util.Set;

/** Does the work of a task. The worker around it claims the task, keeps it alive and commits its result. */
public interface TaskRunner {
    /**
     * Writes the task's segments durably to deep storage, and returns the change to commit. An exception fails the
     * task with its message. After a crash, or a {@link Conflict} that calls for it, the task runs again from the
     * start, so segment ids must be new each time.
     */
    TableChange run(TaskDefinition task, TaskContext context);

    /** The task types that it runs. The one runner that names none gets all the rest. */
    default Set<String> types() {
        return Set.of();
    }
}
