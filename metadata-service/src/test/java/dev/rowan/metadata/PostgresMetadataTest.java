package dev.rowan.metadata;

import dev.rowan.contracts.node.Role;
import dev.rowan.metadata.database.LocalPostgres;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.ServiceClients;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.springframework.context.ConfigurableApplicationContext;

/** As in a cluster: a real PostgreSQL, and the contracts over REST. */
class PostgresMetadataTest extends MetadataContract {
    private LocalPostgres postgres;

    @Override
    Settings settings(Path home) throws IOException {
        postgres = LocalPostgres.start(home);
        return Settings.of(Set.of(Role.METADATA), postgres.variables());
    }

    @Override
    <T> T contract(ConfigurableApplicationContext context, Class<T> type) {
        return context.getBean(ServiceClients.class).create(type, context.getBean(LiveNodes.class).self().uri());
    }

    @AfterAll
    @Override
    void stop() throws IOException {
        try (var _ = postgres) {
            super.stop();
        }
    }
}
