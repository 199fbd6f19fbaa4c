package dev.rowan.contracts.node;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.DeleteExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Knows which processes are alive. */
@HttpExchange(InternalPaths.ROOT + "/nodes")
public interface NodeRegistry {
    /** Records that the node is alive, and returns all live nodes in order of id. */
    @Idempotent
    @PostExchange
    List<Node> heartbeat(@RequestBody Node node);

    @Idempotent
    @DeleteExchange
    void leave(@RequestParam String id);
}
