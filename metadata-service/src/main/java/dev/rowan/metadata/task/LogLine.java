package dev.rowan.metadata.task;

import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class LogLine {
    @Id
    long ticket;

    String taskId;
    String line;

    LogLine() {}

    LogLine(long ticket, String taskId, String line) {
        this.ticket = ticket;
        this.taskId = taskId;
        this.line = Columns.storable(line);
    }
}
