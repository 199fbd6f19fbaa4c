package dev.rowan.contracts.supervisor;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Supervisors, as those who steer and watch them see them. An unknown id is refused as not found. */
@HttpExchange(InternalPaths.ROOT + "/supervisor-control")
public interface SupervisorControl {
    /**
     * Creates the supervisor, or updates it. The same spec again does not disturb one that runs.
     *
     * @param replace false to leave one that exists as it is
     */
    @Idempotent
    @PostExchange
    Supervisor put(@RequestBody Definition definition, @RequestParam boolean replace);

    @Idempotent
    @PostExchange("/suspend")
    Supervisor setSuspended(@RequestParam String id, @RequestParam boolean suspended);

    /** Has the consumers start afresh, also after a gap. */
    @Idempotent
    @PostExchange("/restart")
    void restart(@RequestParam String id);

    /** Its history and its offsets stay. */
    @PostExchange("/terminate")
    void terminate(@RequestParam String id);

    /** In order of id. */
    @GetExchange
    List<SupervisorStatus> statuses();

    /** Newest first. */
    @GetExchange("/history")
    List<Version> history();

    record Definition(String id, String table, boolean suspended, String payload) {
        /** Leaves out the payload. */
        @Override
        public String toString() {
            return id;
        }
    }

    /** @param payload without its secrets; null where the supervisor was terminated */
    record Version(String supervisor, long createdAt, @Nullable String payload) {}
}
