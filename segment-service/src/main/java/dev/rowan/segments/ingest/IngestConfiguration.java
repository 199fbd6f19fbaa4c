package dev.rowan.segments.ingest;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.task.PartRunner;
import dev.rowan.engine.exec.Engine;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.ServiceClients;
import dev.rowan.service.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the loads of this node, and the parts that it does for others, have in common. */
@Configuration(proxyBeanMethods = false)
class IngestConfiguration {
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(10);
    private static final int DEFAULT_PART_MIB = 64;

    @Bean
    BatchLoader batchLoader(Engine engine, DeepStorage storage, LookupStore lookups) {
        return new BatchLoader(engine, storage, lookups::entries);
    }

    @Bean
    SegmentStore segmentStore(BatchLoader loader) {
        return loader.store();
    }

    @Bean
    Team team(PartHost self, LiveNodes nodes, ServiceClients clients, Settings settings) {
        Supplier<Map<String, PartRunner>> others = () -> nodes.withRole(Role.SEGMENT).stream()
                .filter(node -> !node.id().equals(nodes.self().id()))
                .collect(Collectors.toMap(
                        Node::hostAndPort,
                        node -> clients.create(PartRunner.class, node.uri(), CALL_TIMEOUT),
                        (first, _) -> first));
        return new Team(self, others, (long) settings.number("ROWAN_MIN_PART_MIB", DEFAULT_PART_MIB, 1 << 20) << 20);
    }
}
