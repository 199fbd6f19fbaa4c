package dev.rowan.standalone;

import dev.rowan.contracts.node.Role;
import dev.rowan.ingestion.IngestionApplication;
import dev.rowan.metadata.MetadataApplication;
import dev.rowan.query.QueryApplication;
import dev.rowan.segments.SegmentApplication;
import dev.rowan.service.Home;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import java.util.EnumSet;
import java.util.Map;
import org.springframework.boot.SpringApplication;

/** The four services and Kafka in this process. They run until it ends. */
final class Standalone {
    private Standalone() {}

    static Settings settings(Map<String, String> environment) {
        return Services.orExit(() -> Settings.of(EnumSet.allOf(Role.class), environment));
    }

    /** Returns once Rowan is ready. */
    static void start(Settings settings) {
        Services.orExit(() -> {
            Home home = Home.lock(settings.home());
            return Services.start(
                    settings.text(Settings.KAFKA).isPresent() ? settings : withEmbeddedKafka(settings),
                    home,
                    MetadataApplication.class,
                    IngestionApplication.class,
                    SegmentApplication.class,
                    QueryApplication.class);
        });
    }

    private static Settings withEmbeddedKafka(Settings settings) {
        EmbeddedKafka kafka = new EmbeddedKafka(settings.home().resolve("kafka"));
        kafka.start();
        SpringApplication.getShutdownHandlers().add(kafka::close);
        return settings.with(Settings.KAFKA, kafka.address());
    }
}
