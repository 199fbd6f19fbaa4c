package dev.rowan.service.kafka;

import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;

/** Finds the Kafka that a spec names, among those that the operator allows. */
public final class KafkaClusters {
    private final List<String> own;
    private final AllowedHosts hosts;

    public KafkaClusters(Settings settings) {
        own = settings.list(Settings.KAFKA);
        hosts = new AllowedHosts(settings.list(AllowedHosts.SETTING));
    }

    public AllowedHosts hosts() {
        return hosts;
    }

    /** Connects to nothing yet, but refuses brokers that are neither the operator's own nor allowed. */
    public KafkaCluster of(KafkaSource source) {
        Map<String, Object> properties = new HashMap<>(source.properties());
        boolean isOwn = source.brokers().stream().map(KafkaClusters::canonical)
                .allMatch(own.stream().map(KafkaClusters::canonical).toList()::contains);
        if (isOwn && own.isEmpty()) {
            throw RowanException.invalid("This needs Rowan's own Kafka, and %s is not set", Settings.KAFKA);
        }
        if (!isOwn) {
            source.brokers().forEach(hosts::check);
        }
        properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, isOwn ? own : source.brokers());
        return new KafkaCluster(properties, isOwn ? null : hosts);
    }

    private static String canonical(String broker) {
        return broker.toLowerCase(Locale.ROOT).replaceFirst("^localhost:", "127.0.0.1:");
    }
}
