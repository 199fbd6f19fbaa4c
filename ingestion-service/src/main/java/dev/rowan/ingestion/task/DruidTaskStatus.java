package dev.rowan.ingestion.task;

import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.engine.time.Instants;
import org.jspecify.annotations.Nullable;

/** A task's status in Druid's shape. */
record DruidTaskStatus(
        String id,
        String groupId,
        String type,
        String createdTime,
        String queueInsertionTime,
        TaskState statusCode,
        TaskState status,
        String runnerStatusCode,
        long duration,
        Location location,
        String dataSource,
        @Nullable String errorMsg) {
    record Location(@Nullable String host, int port, int tlsPort) {}

    static DruidTaskStatus of(TaskStatus task) {
        // Schedulers know only RUNNING, SUCCESS and FAILED, so a queued task reports RUNNING.
        TaskState status = task.state().ended() ? task.state() : TaskState.RUNNING;
        String created = Instants.format(task.createdAt());
        return new DruidTaskStatus(
                task.id(),
                task.id(),
                task.type(),
                created,
                created,
                status,
                status,
                task.state().ended() ? "NONE" : task.state().name(),
                task.durationMillis(),
                new Location(task.host(), task.port(), -1),
                task.table(),
                task.error());
    }
}
