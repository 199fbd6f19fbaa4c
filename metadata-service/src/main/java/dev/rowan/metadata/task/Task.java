package dev.rowan.metadata.task;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A task's state. Its payload and log are kept apart, so that lists and polls stay light. */
@Entity
class Task {
    @Id
    String id;

    String type;
    String tableName;

    @Enumerated(EnumType.STRING)
    TaskState state;

    long ticket;
    long createdAt;
    long startedAt;
    long durationMillis;
    @Nullable String submission;
    int attempt;
    @Nullable String worker;
    long heldUntil;
    @Nullable String error;
    String progress;
    int segmentsPublished;
    int logLines;

    Task() {}

    Task(TaskDefinition definition, long ticket, long now) {
        this.id = definition.id();
        this.type = definition.type();
        this.tableName = definition.table();
        this.state = TaskState.PENDING;
        this.ticket = ticket;
        this.createdAt = now;
        this.startedAt = now;
        this.durationMillis = -1;
        this.progress = Columns.toJson(TaskProgress.NONE);
    }

    Optional<Node> worker() {
        return Optional.ofNullable(worker).map(json -> Columns.fromJson(json, Node.class));
    }

    boolean isHeldBy(Attempt holder) {
        return attempt == holder.number() && (state == TaskState.RUNNING || state == TaskState.WAITING);
    }

    TaskStatus toStatus() {
        Optional<Node> node = worker();
        return new TaskStatus(
                id, type, tableName, state, createdAt, durationMillis, node.map(Node::host).orElse(null),
                node.map(Node::port).orElse(-1), error, Columns.fromJson(progress, TaskProgress.class),
                segmentsPublished);
    }
}
