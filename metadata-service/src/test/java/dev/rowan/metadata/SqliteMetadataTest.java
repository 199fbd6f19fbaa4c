package dev.rowan.metadata;

import dev.rowan.contracts.node.Role;
import dev.rowan.service.Settings;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import org.springframework.context.ConfigurableApplicationContext;

/** As in standalone: SQLite, and the contracts' own beans. */
class SqliteMetadataTest extends MetadataContract {
    @Override
    Settings settings(Path home) {
        return Settings.of(EnumSet.allOf(Role.class), Map.of());
    }

    @Override
    <T> T contract(ConfigurableApplicationContext context, Class<T> type) {
        return context.getBean(type);
    }
}
