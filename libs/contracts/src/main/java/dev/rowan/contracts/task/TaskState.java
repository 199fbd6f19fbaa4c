package dev.rowan.contracts.task;

/** Where a task is in its life. Druid's API shows the first three as {@code RUNNING}. */
public enum TaskState {
    /** Queued for a worker. A task whose worker died comes back here. */
    PENDING,
    /** On a worker, and queued behind another task's lease. */
    WAITING,
    RUNNING,
    SUCCESS,
    FAILED;

    public boolean ended() {
        return this == SUCCESS || this == FAILED;
    }
}
