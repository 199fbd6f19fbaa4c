package dev.rowan.standalone;

import dev.rowan.contracts.node.Role;
import dev.rowan.ingestion.IngestionApplication;
import dev.rowan.metadata.MetadataApplication;
import dev.rowan.query.QueryApplication;
import dev.rowan.segments.SegmentApplication;
import dev.rowan.service.Home;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import java.util.Arrays;
import org.springframework.boot.SpringApplication;

/** The four services and Kafka in this process. They run until it ends. */
final class Standalone {
    private Standalone() {}

    /** Returns once Rowan is ready. */
    static void start(Settings settings) {
        Home home = Home.lock(settings.home());
        Services.start(
                settings.text(Settings.KAFKA).isPresent() ? settings : withEmbeddedKafka(settings),
                home,
                Arrays.stream(Role.values()).map(Standalone::applicationOf).toArray(Class<?>[]::new));
    }

    static Class<?> applicationOf(Role role) {
        return switch (role) {
            case METADATA -> MetadataApplication.class;
            case INGESTION -> IngestionApplication.class;
            case SEGMENT -> SegmentApplication.class;
            case QUERY -> QueryApplication.class;
        };
    }

    private static Settings withEmbeddedKafka(Settings settings) {
        EmbeddedKafka kafka = new EmbeddedKafka(settings);
        kafka.start();
        SpringApplication.getShutdownHandlers().add(kafka::close);
        return settings.with(Settings.KAFKA, kafka.address());
    }
}
