package dev.rowan.metadata.task;

import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

/** A task's right to replace some of a table's time, or its place in the queue for that right. */
@Entity
class Lease {
    @Id
    String taskId;

    String tableName;
    String intervals;
    long ticket;
    /** The catalog's revision when the task fixed it; null until then. */
    @Nullable Long snapshot;

    Lease() {}

    Lease(TaskQueue.LeaseRequest request, long ticket) {
        this.taskId = request.attempt().taskId();
        this.tableName = request.table();
        this.intervals = Columns.toJson(Interval.condense(request.intervals()));
        this.ticket = ticket;
    }

    /** First come, first served: a lease waits for every earlier one that it overlaps, granted or not. */
    boolean waitsFor(Lease other) {
        return other.ticket < ticket
                && other.tableName.equals(tableName)
                && !Interval.intersect(Columns.intervals(intervals), Columns.intervals(other.intervals)).isEmpty();
    }
}
