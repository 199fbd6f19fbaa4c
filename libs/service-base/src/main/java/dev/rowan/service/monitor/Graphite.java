package dev.rowan.service.monitor;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.NodeAddress;
import dev.rowan.service.Settings;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.graphite.GraphiteConfig;
import io.micrometer.graphite.GraphiteMeterRegistry;
import java.util.Map;

/** Pushes the meters to Graphite as tagged series, in its plain text protocol. */
final class Graphite {
    static final String ADDRESS = "ROWAN_GRAPHITE";

    private Graphite() {}

    static int periodSeconds(Settings settings) {
        return settings.number("ROWAN_GRAPHITE_SECONDS", 60, 3600);
    }

    static MeterRegistry registry(Settings settings) {
        String address = settings.text(ADDRESS).orElseThrow();
        if (!address.matches(".+:[0-9]{1,5}")) {
            throw RowanException.invalid("%s must be host:port, not [%s]", ADDRESS, address);
        }
        int colon = address.lastIndexOf(':');
        Map<String, String> options = Map.of(
                "graphite.host", address.substring(0, colon),
                "graphite.port", address.substring(colon + 1),
                "graphite.protocol", "plaintext",
                "graphite.step", periodSeconds(settings) + "s");
        GraphiteConfig configuration = options::get;
        MeterRegistry registry = new GraphiteMeterRegistry(configuration, Clock.SYSTEM);
        // Prometheus adds this label as it scrapes. Without it, replicas would overwrite each other's series.
        registry.config().commonTags("instance", NodeAddress.of(settings).advertised() + ":" + settings.port());
        return registry;
    }
}
