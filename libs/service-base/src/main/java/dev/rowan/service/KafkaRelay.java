package dev.rowan.service;

import dev.rowan.contracts.event.Event;
import dev.rowan.service.kafka.KafkaCluster;
import dev.rowan.service.kafka.KafkaClusters;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Carries events between processes, on threads of its own, so that nothing ever waits for Kafka. Every process reads
 * the topic's one partition from its end, which needs no consumer group.
 */
final class KafkaRelay implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaRelay.class);
    private static final int BACKLOG = 1000;
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration WARN_EVERY = Duration.ofMinutes(1);

    private final KafkaCluster kafka;
    private final Map<String, Object> connection;
    private final Events events;
    private final JsonMapper json;
    private final String sender = UUID.randomUUID().toString();
    private final BlockingQueue<Event> outbox = new ArrayBlockingQueue<>(BACKLOG);
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("rowan-events-", 0).factory());
    private Instant nextWarning = Instant.MIN;

    KafkaRelay(KafkaClusters clusters, Events events, JsonMapper json) {
        this.kafka = clusters.own();
        this.connection = new HashMap<>(clusters.ownProperties());
        connection.putAll(Map.of("enable.metrics.push", false, "metric.reporters", ""));
        this.events = events;
        this.json = json;
        events.relayTo(outbox::offer);
        keepRunning(this::send);
        keepRunning(this::receive);
    }

    private interface Loop {
        void run() throws InterruptedException, ExecutionException;
    }

    private void keepRunning(Loop loop) {
        threads.execute(() -> {
            try {
                while (!threads.isShutdown()) {
                    try {
                        loop.run();
                    } catch (KafkaException | ExecutionException | JacksonException e) {
                        if (!(e instanceof InterruptException)) {
                            warn(e);
                        }
                        Thread.sleep(RETRY);
                    }
                }
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private synchronized void warn(Exception failure) {
        Instant now = Instant.now();
        if (now.isAfter(nextWarning)) {
            nextWarning = now.plus(WARN_EVERY);
            LOG.warn("Events do not get through, so tasks may start later. {}", kafka.explain(failure).getMessage());
        }
    }

    private void send() throws InterruptedException, ExecutionException {
        createTopic();
        Map<String, Object> options = new HashMap<>(connection);
        options.putAll(Map.of("linger.ms", 0, "acks", "1", "enable.idempotence", false));
        try (var producer = new KafkaProducer<>(options, new StringSerializer(), new StringSerializer())) {
            while (!threads.isShutdown()) {
                String event = json.writeValueAsString(outbox.take());
                producer.send(new ProducerRecord<>(Event.TOPIC, 0, sender, event)).get();
            }
        }
    }

    private void createTopic() throws InterruptedException, ExecutionException {
        NewTopic topic = new NewTopic(Event.TOPIC, Optional.of(1), Optional.empty())
                .configs(Map.of("retention.ms", String.valueOf(Duration.ofHours(1).toMillis())));
        try (Admin admin = Admin.create(connection)) {
            admin.createTopics(List.of(topic)).all().get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    private void receive() {
        Map<String, Object> options = new HashMap<>(connection);
        options.putAll(Map.of("allow.auto.create.topics", false, "fetch.max.wait.ms", 10_000));
        try (var consumer = new KafkaConsumer<>(options, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(new TopicPartition(Event.TOPIC, 0)));
            while (!threads.isShutdown()) {
                for (ConsumerRecord<String, String> record : poll(consumer)) {
                    if (!sender.equals(record.key())) {
                        events.deliver(json.readValue(record.value(), Event.class));
                    }
                }
            }
        }
    }

    private static Iterable<ConsumerRecord<String, String>> poll(KafkaConsumer<String, String> consumer) {
        try {
            return consumer.poll(Duration.ofMinutes(1));
        } catch (InterruptException _) {
            // The relay is closing, and the consumer cannot close on a thread that is marked as interrupted.
            Thread.interrupted();
            return List.of();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
