package dev.rowan.segments.garbage;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.service.Chore;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Settings;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class GarbageConfiguration {
    /** Listing all of deep storage costs far more than asking the catalog. */
    private static final int ROUNDS_PER_LISTING = 60;

    @Bean
    Collector collector(Garbage garbage, DeepStorage storage) {
        return new Collector(garbage, storage);
    }

    @Bean
    TaskRunner killRunner(Garbage garbage, Collector collector) {
        return new KillRunner(garbage, collector);
    }

    /** One node does it. Should two think themselves the first, the second finds nothing left. */
    @Bean
    Chore garbageCollection(Collector collector, LiveNodes nodes, Settings settings) {
        AtomicLong rounds = new AtomicLong();
        return new Chore("collection", settings.upkeepPeriod(), () -> {
            if (nodes.withRole(Role.SEGMENT).indexOf(nodes.self()) == 0) {
                collector.deleteDue();
                if (rounds.getAndIncrement() % ROUNDS_PER_LISTING == 0) {
                    collector.findOrphans();
                }
            }
        });
    }
}
