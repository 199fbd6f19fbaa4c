package dev.rowan.metadata.node;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.NodeRegistry;
import dev.rowan.metadata.database.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredNodeRegistry implements NodeRegistry {
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final Database database;
    private final StoredNodes nodes;
    private final Clock clock;
    private volatile long listeningSince;

    StoredNodeRegistry(Database database, StoredNodes nodes, Clock clock) {
        this.database = database;
        this.nodes = nodes;
        this.clock = clock;
        this.listeningSince = clock.millis();
    }

    @Override
    public List<Node> heartbeat(Node node) {
        try {
            return record(node);
        } catch (RuntimeException e) {
            listeningSince = clock.millis();
            throw e;
        }
    }

    private List<Node> record(Node node) {
        return database.write(write -> {
            nodes.save(new StoredNode(node, write.now()));
            List<Node> live = new ArrayList<>();
            for (StoredNode stored : nodes.findAll()) {
                // A node is not to blame for the time in which this service or its database was down.
                if (write.now() - Math.max(stored.seenAt, listeningSince) > SILENCE.toMillis()) {
                    nodes.delete(stored);
                } else {
                    live.add(stored.toNode());
                }
            }
            live.sort(Comparator.comparing(Node::id));
            return live;
        });
    }

    @Override
    public void leave(String id) {
        database.update(_ -> nodes.deleteById(id));
    }
}
