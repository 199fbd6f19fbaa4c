package dev.rowan.contracts.supervisor;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** The rows of {@code sys.rejected}. */
@HttpExchange(InternalPaths.ROOT + "/rejected")
public interface RejectedStore {
    /** A table's oldest are dropped beyond this many, so there is no use in sending more at once. */
    int KEPT_PER_TABLE = 1000;

    /** Leaves out those that it has, so that a replay adds nothing. Called before their offsets are committed. */
    @Idempotent
    @PostExchange
    void add(@RequestParam String table, @RequestBody List<RejectedRecord> records);

    /** Oldest first. */
    @GetExchange
    List<Kept> list();

    record Kept(String table, long rejectedAt, RejectedRecord record) {}
}
