package dev.rowan.contracts.task;

import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.TableChange;

/** Makes a table's views follow a task's change, in the same commit. */
public interface ViewMaintainer {
    /**
     * Writes the views' states for the segments that the change adds, and returns all that is to be committed.
     *
     * @param change whose {@code readAt} is the lease's snapshot, if the task leased and named no other
     */
    Commit maintain(TableChange change, TaskContext context);
}
