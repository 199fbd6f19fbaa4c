package dev.rowan.metadata.node;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.NodeRegistry;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Sql;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;

/** Heartbeats do not queue behind the catalog's writes, so a long commit makes no node look dead. */
@RestController
class StoredNodeRegistry implements NodeRegistry {
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final Sql sql;
    private final Clock clock;
    private volatile long listeningSince;

    StoredNodeRegistry(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
        this.listeningSince = clock.millis();
    }

    @Override
    public List<Node> heartbeat(Node node) {
        try {
            return record(node, clock.millis());
        } catch (RuntimeException e) {
            listeningSince = clock.millis();
            throw e;
        }
    }

    private List<Node> record(Node node, long now) {
        sql.update("insert into stored_node values (?, ?, ?) on conflict (id) do update "
                + "set json = excluded.json, seen_at = excluded.seen_at", node.id(), Columns.toJson(node), now);
        long cutoff = now - SILENCE.toMillis();
        // A node is not to blame for the time in which this service or its database was down.
        if (listeningSince < cutoff) {
            sql.update("delete from stored_node where seen_at < ?", cutoff);
        }
        return sql.list("select json from stored_node", Sql.TEXT).stream()
                .map(json -> Columns.fromJson(json, Node.class))
                .sorted(Comparator.comparing(Node::id))
                .toList();
    }

    @Override
    public void leave(String id) {
        sql.update("delete from stored_node where id = ?", id);
    }
}
