package dev.rowan.service.kafka;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.engine.error.RowanException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Watches a stream's topics. A consumer alone would go on reading a re-created topic as if nothing had happened. */
public final class Topics implements AutoCloseable {
    private static final int LEAVE_MILLIS = 2000;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final KafkaCluster kafka;
    private final KafkaSource source;
    private final Admin admin;
    private final Duration timeout;

    public Topics(KafkaCluster kafka, KafkaSource source) {
        this(kafka, source, TIMEOUT);
    }

    /** @param timeout for each call to Kafka */
    public Topics(KafkaCluster kafka, KafkaSource source, Duration timeout) {
        this.timeout = timeout;
        this.kafka = kafka;
        this.source = source;
        admin = kafka.admin();
    }

    /** Those that exist, by name. */
    public SortedMap<String, Topic> describe() {
        List<String> names = source.pattern() == null
                ? source.topics()
                : source.select(await(admin.listTopics().names()).orElseThrow());
        List<TopicDescription> found = admin.describeTopics(names).topicNameValues().values().stream()
                .flatMap(topic -> await(topic).stream())
                .toList();
        Map<TopicPartition, ListOffsetsResultInfo> starts = offsets(found, OffsetSpec.earliest());
        Map<TopicPartition, ListOffsetsResultInfo> ends = offsets(found, OffsetSpec.latest());
        SortedMap<String, Topic> topics = new TreeMap<>();
        found.forEach(topic -> topics.put(
                topic.name(),
                new Topic(topic.name(), topic.topicId().toString(), of(topic, starts), of(topic, ends))));
        return topics;
    }

    private Map<TopicPartition, ListOffsetsResultInfo> offsets(List<TopicDescription> topics, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> wanted =
                topics.stream().flatMap(Topics::partitionsOf).collect(Collectors.toMap(part -> part, _ -> which));
        return await(admin.listOffsets(wanted).all()).orElseThrow(() ->
                new RowanException(RowanException.Category.SERVICE_UNAVAILABLE, "A topic has just been deleted"));
    }

    private static List<Long> of(TopicDescription topic, Map<TopicPartition, ListOffsetsResultInfo> offsets) {
        return partitionsOf(topic).map(partition -> requireNonNull(offsets.get(partition)).offset()).toList();
    }

    private static Stream<TopicPartition> partitionsOf(TopicDescription topic) {
        return IntStream.range(0, topic.partitions().size()).mapToObj(part -> new TopicPartition(topic.name(), part));
    }

    /** Nothing for a topic that does not exist. */
    private <T> Optional<T> await(KafkaFuture<T> reply) {
        try {
            return Optional.of(reply.get(timeout.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException | java.util.concurrent.TimeoutException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            throw kafka.explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw kafka.explain(e);
        }
    }

    /** Where this fails, the group gives the member up by itself some seconds later. */
    public void removeMember(String group, String instance) {
        var options = new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove(instance)));
        admin.removeMembersFromConsumerGroup(group, options.timeoutMs(LEAVE_MILLIS)).all()
                .toCompletionStage().toCompletableFuture().exceptionally(_ -> null).join();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
