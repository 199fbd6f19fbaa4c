package dev.rowan.service.kafka;

import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import tools.jackson.databind.json.JsonMapper;

/** Makes clients of one Kafka. Wherever its brokers send them, they connect only to allowed hosts. */
public final class KafkaCluster {
    private static final Map<String, Object> QUIET = Map.of("enable.metrics.push", false, "metric.reporters", "");

    private final Map<String, Object> properties;
    private final @Nullable AllowedHosts hosts;
    private volatile @Nullable RowanException refusal;

    /** @param hosts null for the operator's own Kafka, which is trusted */
    KafkaCluster(Map<String, Object> properties, @Nullable AllowedHosts hosts) {
        this.properties = properties;
        this.hosts = hosts;
    }

    /**
     * A consumer that reads committed records unless the spec says otherwise, and never commits, resets or creates
     * anything by itself. A call that would take it to a host that is not allowed throws a {@link RowanException}.
     *
     * @param defaults settings that the spec's own override
     */
    public Consumer<ByteBuffer, ByteBuffer> consumer(Map<String, Object> defaults) {
        Map<String, Object> settings = settings(defaults);
        settings.putIfAbsent(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        settings.putAll(Map.of(
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false,
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none",
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false,
                ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic"));
        Consumer<ByteBuffer, ByteBuffer> consumer =
                new KafkaConsumer<>(settings, new ByteBufferDeserializer(), new ByteBufferDeserializer());
        if (hosts != null) {
            ConnectionGuard.install(consumer, List.of("delegate", "client", "client"), hosts::check);
        }
        return consumer;
    }

    /** Its calls time out where a host is not allowed, and {@link #explain} then says so. */
    public Admin admin() {
        Admin admin = Admin.create(settings(Map.of()));
        AllowedHosts allowed = hosts;
        if (allowed != null) {
            ConnectionGuard.install(admin, List.of("client"), address -> {
                try {
                    allowed.check(address);
                } catch (RowanException e) {
                    // Any other exception would end the client's thread.
                    refusal = e;
                    throw new IOException(e);
                }
            });
        }
        return admin;
    }

    public Producer<byte[], byte[]> producer(Map<String, Object> defaults) {
        if (hosts != null) {
            throw new IllegalStateException("Rowan writes only to its own Kafka");
        }
        return new KafkaProducer<>(settings(defaults), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Why a client failed, in words that can be shown. */
    public RowanException explain(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        RowanException refused = refusal;
        if (cause instanceof RowanException known) {
            return known;
        }
        if (refused != null) {
            return refused;
        }
        boolean passing = cause instanceof RetriableException || cause instanceof java.util.concurrent.TimeoutException;
        String message = "Kafka at " + properties.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG)
                + (passing ? " does not answer: " : " cannot be used: ")
                + Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        return new RowanException(
                passing ? RowanException.Category.SERVICE_UNAVAILABLE : RowanException.Category.INVALID_INPUT,
                Secrets.in(JsonMapper.shared().valueToTree(properties)).hide(message));
    }

    private Map<String, Object> settings(Map<String, Object> defaults) {
        Map<String, Object> settings = new HashMap<>(defaults);
        settings.putAll(properties);
        settings.putAll(QUIET);
        return settings;
    }
}
