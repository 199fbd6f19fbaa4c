package dev.rowan.service;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.engine.error.RowanException;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.springframework.beans.factory.ObjectProvider;

/** Reaches the segment nodes that the catalog names as the owners of streams' partitions. */
final class LiveOwners implements StreamOwners {
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration RETRY = Duration.ofMillis(50);

    private final LiveNodes nodes;
    private final ObjectProvider<LiveRows> own;
    private final LoadingCache<URI, LiveRows> clients;

    LiveOwners(LiveNodes nodes, ServiceClients services, ObjectProvider<LiveRows> own) {
        this.nodes = nodes;
        this.own = own;
        this.clients = Caffeine.newBuilder()
                .expireAfterAccess(Duration.ofHours(1))
                .executor(Runnable::run)
                .build(address -> services.create(LiveRows.class, address, CALL_TIMEOUT));
    }

    @Override
    public <T> Optional<T> ask(String nodeId, Function<LiveRows, T> question, Runnable checkpoint) {
        if (nodeId.equals(nodes.self().id())) {
            return Optional.ofNullable(own.getIfAvailable()).map(question);
        }
        for (Optional<Node> node = find(nodeId); node.isPresent(); node = find(nodeId)) {
            try {
                return Optional.of(question.apply(clients.get(node.get().uri())));
            } catch (RuntimeException e) {
                if (e.getCause() instanceof ConnectException) {
                    break;
                }
                if (ErrorReply.of(e).category() != RowanException.Category.SERVICE_UNAVAILABLE) {
                    throw e;
                }
            }
            checkpoint.run();
            LockSupport.parkNanos(RETRY.toNanos());
        }
        return Optional.empty();
    }

    private Optional<Node> find(String nodeId) {
        return known(nodeId).or(() -> {
            nodes.refresh();
            return known(nodeId);
        });
    }

    private Optional<Node> known(String nodeId) {
        return nodes.all().stream().filter(node -> node.id().equals(nodeId)).findAny();
    }
}
