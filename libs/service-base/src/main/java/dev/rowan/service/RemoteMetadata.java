package dev.rowan.service;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.node.NodeRegistry;
import dev.rowan.contracts.supervisor.RejectedStore;
import dev.rowan.contracts.supervisor.SupervisorStore;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskStore;
import java.net.URI;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The metadata service's contracts over REST, for a process that does not run that service itself. */
@Configuration(proxyBeanMethods = false)
class RemoteMetadata {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final ServiceClients clients;
    private final URI address;

    RemoteMetadata(ServiceClients clients, Settings settings) {
        this.clients = clients;
        this.address = URI.create(settings.required(Settings.METADATA_URL, "the metadata service's http:// address"));
    }

    @Bean
    CatalogApi catalogApi() {
        return clients.create(CatalogApi.class, address, TIMEOUT);
    }

    @Bean
    LookupStore lookupStore() {
        return clients.create(LookupStore.class, address, TIMEOUT);
    }

    @Bean
    NodeRegistry nodeRegistry() {
        return clients.create(NodeRegistry.class, address, TIMEOUT);
    }

    @Bean
    TaskStore taskStore() {
        return clients.create(TaskStore.class, address, TIMEOUT);
    }

    @Bean
    TaskQueue taskQueue() {
        return clients.create(TaskQueue.class, address, TIMEOUT);
    }

    @Bean
    SupervisorStore supervisorStore() {
        return clients.create(SupervisorStore.class, address, TIMEOUT);
    }

    @Bean
    RejectedStore rejectedStore() {
        return clients.create(RejectedStore.class, address, TIMEOUT);
    }
}
