package dev.rowan.service;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogFeed;
import dev.rowan.contracts.catalog.CatalogHistory;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.contracts.catalog.RollupUseStore;
import dev.rowan.contracts.catalog.TableCache;
import dev.rowan.contracts.compaction.CompactionConfigs;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.node.NodeRegistry;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.contracts.supervisor.RejectedStore;
import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.contracts.supervisor.SupervisorStore;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskStore;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;

/** The metadata service's contracts over REST, for a process that does not run that service itself. */
@Configuration(proxyBeanMethods = false)
class RemoteMetadata {
    private final MetadataReplicas replicas;

    RemoteMetadata(ServiceClients clients, Settings settings) {
        this.replicas = new MetadataReplicas(clients, settings);
    }

    @Bean
    MetadataReplicas metadataReplicas() {
        return replicas;
    }

    @Bean
    ApplicationListener<ContextClosedEvent> endOfWaiting() {
        return _ -> replicas.stopWaiting();
    }

    @Bean
    CatalogApi catalogApi() {
        return new TableCache(replicas.create(CatalogFeed.class), catalogHistory());
    }

    @Bean
    CatalogHistory catalogHistory() {
        return replicas.create(CatalogHistory.class);
    }

    @Bean
    Garbage garbage() {
        return replicas.create(Garbage.class);
    }

    @Bean
    Commits commits() {
        return replicas.create(Commits.class);
    }

    @Bean
    LookupStore lookupStore() {
        return replicas.create(LookupStore.class);
    }

    @Bean
    CompactionConfigs compactionConfigs() {
        return replicas.create(CompactionConfigs.class);
    }

    @Bean
    NodeRegistry nodeRegistry() {
        return replicas.create(NodeRegistry.class);
    }

    @Bean
    TaskStore taskStore() {
        return replicas.create(TaskStore.class);
    }

    @Bean
    TaskQueue taskQueue() {
        return replicas.create(TaskQueue.class);
    }

    @Bean
    SupervisorStore supervisorStore() {
        return replicas.create(SupervisorStore.class);
    }

    @Bean
    RejectedStore rejectedStore() {
        return replicas.create(RejectedStore.class);
    }

    @Bean
    RollupUseStore rollupUseStore() {
        return replicas.create(RollupUseStore.class);
    }

    @Bean
    SupervisorControl supervisorControl() {
        return replicas.create(SupervisorControl.class);
    }

    @Bean
    IdempotencyKeys idempotencyKeys() {
        return replicas.create(IdempotencyKeys.class);
    }
}
