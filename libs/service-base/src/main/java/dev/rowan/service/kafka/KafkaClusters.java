package dev.rowan.service.kafka;

import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.CommonClientConfigs;

/** Finds the Kafka that a spec names, among those that the operator allows. */
public final class KafkaClusters {
    private static final String PROPERTIES = "ROWAN_KAFKA_PROPERTIES";

    private final List<String> own;
    private final Map<String, Object> ownProperties = new HashMap<>();
    private final AllowedHosts hosts;

    public KafkaClusters(Settings settings) {
        own = settings.list(Settings.KAFKA);
        hosts = new AllowedHosts(settings.list(AllowedHosts.SETTING));
        settings.text(PROPERTIES).ifPresent(file -> {
            Properties given = new Properties();
            try (Reader text = Files.newBufferedReader(Path.of(file))) {
                given.load(text);
            } catch (IOException e) {
                throw RowanException.invalid("Cannot read the file that %s names: %s", PROPERTIES, e);
            }
            given.stringPropertyNames().forEach(name -> ownProperties.put(name, given.getProperty(name)));
        });
        ownProperties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, own);
    }

    /** How to reach the operator's own Kafka, and log in to it. */
    public Map<String, Object> ownProperties() {
        return Map.copyOf(ownProperties);
    }

    public KafkaCluster own() {
        return new KafkaCluster(ownProperties(), null);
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
        if (isOwn) {
            properties.putAll(ownProperties);
        } else {
            source.brokers().forEach(hosts::check);
            properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, source.brokers());
        }
        return new KafkaCluster(properties, isOwn ? null : hosts);
    }

    private static String canonical(String broker) {
        return broker.toLowerCase(Locale.ROOT).replaceFirst("^localhost:", "127.0.0.1:");
    }
}
