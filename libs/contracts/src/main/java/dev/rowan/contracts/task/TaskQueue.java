package dev.rowan.contracts.task;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.node.Node;
import dev.rowan.engine.time.Interval;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Tasks, as workers see them. A call for an attempt that no longer holds its task is refused with a conflict. */
@HttpExchange(InternalPaths.ROOT + "/queue")
public interface TaskQueue {
    /** Takes the oldest task that is queued, or whose worker has died. */
    @PostExchange("/claim")
    Optional<ClaimedTask> claim(@RequestBody Node worker);

    /** Renews the hold on the task and on its lease. */
    @Idempotent
    @PostExchange("/heartbeat")
    void heartbeat(@RequestBody TaskUpdate update);

    /** Joins the queue for the intervals, and says whether the task's turn has come. That holds back no commit yet. */
    @Idempotent
    @PostExchange("/turn")
    boolean turn(@RequestBody LeaseRequest request);

    /**
     * As {@link #turn}, but once that has come it fixes the catalog's revision as the snapshot whose rows the task may
     * remove, and returns it.
     */
    @Idempotent
    @PostExchange("/lease")
    Optional<Long> lease(@RequestBody LeaseRequest request);

    /** Gives up the lease, to ask for another. */
    @Idempotent
    @PostExchange("/release")
    void release(@RequestBody Attempt attempt);

    /**
     * Commits and marks the task a success, in one transaction, so repeating the call is harmless. After a
     * {@link Conflict} the task is still held.
     */
    @Idempotent
    @PostExchange("/succeed")
    void succeed(@RequestBody Success success);

    @Idempotent
    @PostExchange("/fail")
    void fail(@RequestBody Failure failure);

    record LeaseRequest(Attempt attempt, String table, List<Interval> intervals) {}

    record Success(TaskUpdate update, Commit commit) {}

    record Failure(TaskUpdate update, String error) {}
}
