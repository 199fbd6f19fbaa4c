package dev.rowan.service;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.NodeRegistry;
import dev.rowan.contracts.node.Role;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;

/** The processes that are alive, as of this one's last heartbeat. Asking costs nothing. */
public final class LiveNodes implements WarmUp, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveNodes.class);
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);
    private static final Duration RETRY = Duration.ofMillis(250);

    private final NodeRegistry registry;
    private final @Nullable MetadataReplicas replicas;
    private final boolean alone;
    private final Node self;
    private final Thread heartbeats = Thread.ofPlatform().daemon().name("rowan-heartbeat").unstarted(this::beat);
    private final CountDownLatch joined = new CountDownLatch(1);
    private volatile List<Node> nodes;
    private volatile boolean left;
    private volatile boolean reached = true;

    LiveNodes(Settings settings, Home home, NodeRegistry registry, ObjectProvider<MetadataReplicas> replicas) {
        this.replicas = replicas.getIfAvailable();
        this.registry = registry;
        this.alone = settings.standalone();
        this.self = new Node(home.nodeId(), settings.roles(), NodeAddress.of(settings).advertised(), settings.port(),
                System.currentTimeMillis());
        this.nodes = List.of(self);
    }

    public Node self() {
        return self;
    }

    /** In order of id. */
    public List<Node> all() {
        return nodes;
    }

    public List<Node> withRole(Role role) {
        return nodes.stream().filter(node -> node.roles().contains(role)).toList();
    }

    /** Whether the last heartbeat got through to the catalog. */
    public boolean reachesCatalog() {
        return reached;
    }

    /** Asks the registry now, for a caller that found no node to its liking. */
    public void refresh() {
        // A process that has left must not be listed again.
        if (!alone && !left) {
            nodes = List.copyOf(registry.heartbeat(self));
            if (replicas != null) {
                replicas.learn(nodes);
            }
        }
    }

    /** A service of a cluster is not healthy until it has reached the metadata service. */
    @Override
    public void warmUp() {
        if (!alone) {
            heartbeats.start();
            try {
                joined.await();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void beat() {
        try {
            while (true) {
                try {
                    refresh();
                    joined.countDown();
                    reached = true;
                } catch (RuntimeException e) {
                    if (reached) {
                        LOG.warn("Waiting for the metadata service: {}", e.getMessage());
                    }
                    reached = false;
                }
                Thread.sleep(reached ? HEARTBEAT : RETRY);
            }
        } catch (InterruptedException _) {
            joined.countDown();
        }
    }

    @Override
    public void close() {
        if (heartbeats.isAlive() && !left) {
            left = true;
            heartbeats.interrupt();
            try {
                registry.leave(self.id());
            } catch (RuntimeException e) {
                LOG.debug("The registry will notice by itself that this node has gone", e);
            }
        }
    }
}
