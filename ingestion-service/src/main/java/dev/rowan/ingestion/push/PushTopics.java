package dev.rowan.ingestion.push;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.kafka.KafkaCluster;
import dev.rowan.service.kafka.KafkaClusters;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The topics that hold pushed events. Kafka never expires them: they go once the catalog has committed them. */
@Component
final class PushTopics implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int MAX_RECORD_BYTES = PushedEvents.MAX_EVENT_BYTES + (1 << 20);
    private static final Map<String, String> TOPIC_SETTINGS = Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.RETENTION_MS_CONFIG, "-1",
            TopicConfig.RETENTION_BYTES_CONFIG, "-1",
            // Disk is given back a whole file at a time.
            TopicConfig.SEGMENT_BYTES_CONFIG, String.valueOf(64 << 20),
            TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(MAX_RECORD_BYTES));
    private static final Map<String, Object> PRODUCER_SETTINGS = Map.of(
            ProducerConfig.ACKS_CONFIG, "all",
            ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true,
            ProducerConfig.LINGER_MS_CONFIG, 0,
            ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10,
            ProducerConfig.MAX_REQUEST_SIZE_CONFIG, MAX_RECORD_BYTES,
            ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT.toMillis(),
            ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis() / 2,
            ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());

    private final KafkaClusters clusters;
    private final Set<String> prepared = ConcurrentHashMap.newKeySet();
    private @Nullable Producer<byte[], byte[]> producer;

    PushTopics(KafkaClusters clusters) {
        this.clusters = clusters;
    }

    /** Makes the table's topic, or puts its settings right, unless this process has done so. */
    void prepare(String table) {
        KafkaSource source = KafkaSource.pushedTo(table);
        if (prepared.contains(table)) {
            return;
        }
        administer(source, admin -> {
            try {
                await(admin.createTopics(List.of(
                        new NewTopic(source.name(), Optional.empty(), Optional.empty())
                                .configs(TOPIC_SETTINGS))).all());
            } catch (TopicExistsException _) {
                List<AlterConfigOp> changes = TOPIC_SETTINGS.entrySet().stream()
                        .map(setting -> new ConfigEntry(setting.getKey(), setting.getValue()))
                        .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
                        .toList();
                await(admin.incrementalAlterConfigs(
                        Map.of(new ConfigResource(ConfigResource.Type.TOPIC, source.name()), changes)).all());
            }
        });
        prepared.add(table);
    }

    /** Returns once Kafka holds them all. After a failure, it may hold any of them. */
    void write(String table, List<ProducerRecord<byte[], byte[]>> records, Backlog backlog) {
        prepare(table);
        KafkaCluster kafka = clusters.of(KafkaSource.pushedTo(table));
        Producer<byte[], byte[]> sender = producer(kafka);
        try {
            List<Future<RecordMetadata>> sent = new ArrayList<>();
            for (ProducerRecord<byte[], byte[]> record : records) {
                sent.add(sender.send(record, (written, failure) -> {
                    if (failure == null) {
                        backlog.add(written.partition(), written.offset(), written.serializedValueSize());
                    }
                }));
                // A send that has waited in vain comes back failed, and each further one would wait as long.
                if (sent.getLast().isDone()) {
                    await(sent.getLast());
                }
            }
            sent.forEach(PushTopics::await);
        } catch (KafkaException | IllegalStateException e) {
            prepared.remove(table);
            if (!(e instanceof RetriableException)) {
                discard(sender);
            }
            throw unavailable(kafka, e, "Some of the events may have been stored");
        }
    }

    /** Lets Kafka drop what the table holds. An offset in an earlier topic of that name does not count. */
    void trim(String table, List<StreamPosition> committed) {
        KafkaSource source = KafkaSource.pushedTo(table);
        administer(source, admin -> {
            String id = requireNonNull(await(admin.describeTopics(source.topics()).allTopicNames()).get(source.name()))
                    .topicId().toString();
            await(admin.deleteRecords(committed.stream()
                    .filter(position -> position.topicId().equals(id))
                    .collect(Collectors.toMap(
                            position -> new TopicPartition(position.topic(), position.partition()),
                            position -> RecordsToDelete.beforeOffset(position.offset())))).all());
        });
        // If the topic was deleted, a producer may have had Kafka make it again, with the usual retention.
        prepared.remove(table);
        prepare(table);
    }

    private void administer(KafkaSource source, Consumer<Admin> work) {
        KafkaCluster kafka = clusters.of(source);
        Admin admin = kafka.admin();
        try {
            work.accept(admin);
        } catch (KafkaException e) {
            throw unavailable(kafka, e, "Nothing was stored");
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private static RowanException unavailable(KafkaCluster kafka, RuntimeException failure, String outcome) {
        return new RowanException(
                RowanException.Category.SERVICE_UNAVAILABLE, kafka.explain(failure).getMessage() + ". " + outcome);
    }

    private static <T> T await(Future<T> reply) {
        try {
            return reply.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException known ? known : new KafkaException(e.getCause());
        } catch (java.util.concurrent.TimeoutException _) {
            throw new org.apache.kafka.common.errors.TimeoutException("no reply in " + TIMEOUT.toSeconds() + " s");
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private synchronized Producer<byte[], byte[]> producer(KafkaCluster kafka) {
        if (producer == null) {
            producer = kafka.producer(PRODUCER_SETTINGS);
        }
        return producer;
    }

    /** Some failures leave a producer unable to send for good. */
    private synchronized void discard(Producer<byte[], byte[]> failed) {
        if (failed.equals(producer)) {
            producer = null;
            failed.close(Duration.ZERO);
        }
    }

    @Override
    public synchronized void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }
}
