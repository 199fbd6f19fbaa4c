package dev.rowan.contracts.supervisor;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Supervisors, and what their consumers say of them. Each change is announced as {@code Event.SupervisorChanged}. */
@HttpExchange(InternalPaths.ROOT + "/supervisors")
public interface SupervisorStore {
    /** Those that are not terminated, in order of id. */
    @GetExchange
    List<Supervisor> list();

    /** Replaces the node's last report on that supervisor. It counts for {@link ConsumerReport#LIFETIME}. */
    @Idempotent
    @PostExchange("/report")
    void report(@RequestBody ConsumerReport report);

    /**
     * Keeps the gap for the supervisor's status, and stops the supervisor unless the gap was skipped. Noting the same
     * gap again changes nothing, nor does one that stops a generation that has passed.
     */
    @Idempotent
    @PostExchange("/gap")
    void noteGap(@RequestParam String id, @RequestParam long generation, @RequestBody Gap gap);
}
