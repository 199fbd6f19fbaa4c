package dev.rowan.metadata.task;

import dev.rowan.contracts.task.TaskDefinition;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class TaskPayload {
    @Id
    String taskId;

    String json;

    TaskPayload() {}

    TaskPayload(TaskDefinition definition) {
        this.taskId = definition.id();
        this.json = definition.payload();
    }
}
