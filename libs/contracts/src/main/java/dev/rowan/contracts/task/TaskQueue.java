package dev.rowan.contracts.task;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.catalog.TableChange;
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

    /**
     * Joins the queue for the intervals, and is asked again until it is granted. The answer then is the catalog's
     * revision at the grant: the snapshot whose rows the task may replace.
     */
    @Idempotent
    @PostExchange("/lease")
    Optional<Long> lease(@RequestBody LeaseRequest request);

    /**
     * Commits the change and marks the task a success, in one transaction. The task's id is the commit's idempotency
     * key, so repeating the call is harmless.
     */
    @Idempotent
    @PostExchange("/succeed")
    void succeed(@RequestBody Success success);

    @Idempotent
    @PostExchange("/fail")
    void fail(@RequestBody Failure failure);

    record LeaseRequest(Attempt attempt, String table, List<Interval> intervals) {}

    record Success(TaskUpdate update, TableChange change) {}

    record Failure(TaskUpdate update, String error) {}
}
