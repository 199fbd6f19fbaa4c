package dev.rowan.contracts.task;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Tasks, as those who submit and watch them see them. */
@HttpExchange(InternalPaths.ROOT + "/tasks")
public interface TaskStore {
    /** Queues the task durably. An id that is taken is refused. */
    default void submit(TaskDefinition task) {
        submit(task, UUID.randomUUID().toString());
    }

    /** @param submission tells a call that is sent again from another one with the same task id */
    @Idempotent
    @PostExchange
    void submit(@RequestBody TaskDefinition task, @RequestParam String submission);

    @GetExchange("/status")
    Optional<TaskStatus> status(@RequestParam String id);

    @GetExchange("/definition")
    Optional<TaskDefinition> definition(@RequestParam String id);

    @GetExchange("/log")
    List<String> log(@RequestParam String id);

    /** Newest first. */
    @Idempotent
    @PostExchange("/list")
    List<TaskStatus> list(@RequestBody TaskFilter filter);

    /** Fails the task unless it has ended; from then on it cannot commit. Returns whether there is such a task. */
    @Idempotent
    @PostExchange("/shutdown")
    boolean shutdown(@RequestParam String id);
}
