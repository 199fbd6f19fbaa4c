package dev.rowan.segments.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.kafka.KafkaCluster;
import dev.rowan.service.kafka.Topic;
import dev.rowan.service.kafka.Topics;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.event.ConsumerStoppedEvent;
import org.springframework.kafka.event.ListenerContainerIdleEvent;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ConsumerAwareRebalanceListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.support.Acknowledgment;

/** One membership of a stream's consumer group. It begins a session for each assignment, and is not used again. */
final class GroupMember
        implements BatchMessageListener<ByteBuffer, ByteBuffer>, ConsumerAwareRebalanceListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupMember.class);
    private static final long FAILED_PAUSE_MILLIS = 50;
    /** With more records than this left to read, showing rows before their commit would only slow catching up. */
    private static final long BEHIND_RECORDS = 50_000;
    private static final Duration IDLE = Duration.ofMillis(250);
    private static final Duration TIDY_EVERY = Duration.ofMillis(200);
    private static final Duration LAST_COMMIT = Duration.ofSeconds(20);

    private final String name;
    private final String group;
    private final String instance;
    private final Host host;
    private final KafkaMessageListenerContainer<ByteBuffer, ByteBuffer> container;
    private volatile @Nullable Session session;
    private volatile boolean joined;
    private volatile boolean closing;
    private volatile @Nullable Throwable failure;

    /** The consumer that this is a member for. */
    interface Host {
        Session begin(Set<TopicPartition> partitions);

        void ended(Session session);

        /** Something about the member is new. */
        void wake();
    }

    GroupMember(Supervisor supervisor, String node, Map<String, Topic> topics, KafkaCluster kafka, Host host) {
        this.host = host;
        name = "rowan-stream-" + supervisor.id();
        // A member that rejoins under its old name gets its old partitions, so a change to them takes a new group.
        group = supervisor.group() + "-" + HexFormat.of().toHexDigits(shapeOf(topics).hashCode());
        // A node that restarts gets its partitions back at once. The hash spreads small topics over the nodes.
        instance = instanceOf(node);
        Map<String, Object> settings = settings();
        ContainerProperties properties = new ContainerProperties(topics.keySet().toArray(String[]::new));
        properties.setGroupId(group);
        properties.setMessageListener(this);
        properties.setConsumerRebalanceListener(this);
        properties.setAckMode(ContainerProperties.AckMode.MANUAL);
        properties.setAssignmentCommitOption(ContainerProperties.AssignmentCommitOption.NEVER);
        properties.setPollTimeout(IDLE.toMillis());
        properties.setIdleEventInterval(IDLE.toMillis());
        properties.setIdleBeforeDataMultiplier(1);
        properties.setMicrometerEnabled(false);
        SimpleAsyncTaskExecutor threads = new SimpleAsyncTaskExecutor(name + "-");
        threads.setDaemon(true);
        properties.setListenerTaskExecutor(threads);
        container = new KafkaMessageListenerContainer<>(new DefaultKafkaConsumerFactory<>(settings) {
            @Override
            protected Consumer<ByteBuffer, ByteBuffer> createRawConsumer(Map<String, Object> configuration) {
                return kafka.consumer(settings);
            }
        }, properties);
        container.setBeanName(name);
        container.setApplicationEventPublisher(this::notice);
        container.setCommonErrorHandler(new CommonErrorHandler() {
            @Override
            public void handleOtherException(
                    Exception thrown, Consumer<?, ?> consumer, MessageListenerContainer source, boolean batch) {
                fail(thrown, consumer);
            }
        });
        container.start();
    }

    private String instanceOf(String node) {
        return UUID.nameUUIDFromBytes((group + node).getBytes(UTF_8)).toString();
    }

    /** All that the division of the topics among members rests on. */
    static String shapeOf(Map<String, Topic> topics) {
        return topics.values().stream()
                .map(topic -> topic.name() + " " + topic.id() + " " + topic.partitions())
                .collect(Collectors.joining(" "));
    }

    private Map<String, Object> settings() {
        return Map.of(
                ConsumerConfig.GROUP_ID_CONFIG, group,
                ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, instance,
                ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, RoundRobinAssignor.class.getName(),
                ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000,
                ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1000,
                ConsumerConfig.METADATA_MAX_AGE_CONFIG, 10_000,
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 20_000,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 8 << 20,
                ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        try {
            if (!partitions.isEmpty() && !closing && failure == null) {
                Session begun = host.begin(Set.copyOf(partitions));
                session = begun;
                Thread.ofPlatform().daemon().name(name + "-commit").start(begun::commitWhenDue);
                Thread.ofPlatform().daemon().name(name + "-tidy").start(() -> {
                    while (!begun.awaitEnd(TIDY_EVERY)) {
                        begun.tidy();
                    }
                });
                begun.positions().forEach(start -> consumer.seek(Takeover.partitionOf(start), start.offset()));
            }
            joined = true;
            host.wake();
        } catch (RuntimeException e) {
            fail(e, consumer);
        }
    }

    /** Also for partitions that are lost, since the catalog refuses the commit if they have a new owner. */
    @Override
    public void onPartitionsRevokedBeforeCommit(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        finishSession();
    }

    @Override
    public void onPartitionsLost(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        finishSession();
    }

    @Override
    public boolean wantsPollResult() {
        return true;
    }

    @Override
    public void onMessage(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records) {
        throw new IllegalStateException("The container was asked for whole polls");
    }

    @Override
    public void onMessage(
            ConsumerRecords<ByteBuffer, ByteBuffer> polled,
            @Nullable Acknowledgment acknowledgment,
            Consumer<ByteBuffer, ByteBuffer> consumer) {
        try {
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = new ArrayList<>(polled.count());
            polled.partitions().forEach(partition -> records.addAll(polled.records(partition)));
            read(records, Maps.transformValues(polled.nextOffsets(), OffsetAndMetadata::offset), consumer);
        } catch (RuntimeException e) {
            fail(e, consumer);
        }
    }

    /** Also with no records, since markers of transactions move a position too. */
    private void read(
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records,
            Map<TopicPartition, Long> next,
            Consumer<?, ?> consumer) {
        Session current = session;
        if (current == null || failure != null) {
            return;
        }
        if (current.failure().flatMap(Conflict::of).equals(Optional.of(Conflict.IDS))) {
            // Races for ids are routine, and the group has no part in them.
            finishSession();
            onPartitionsAssigned(consumer, consumer.assignment());
            return;
        }
        long lag = 0;
        for (TopicPartition partition : next.keySet()) {
            lag += consumer.currentLag(partition).orElse(0);
        }
        current.read(records, next, lag > BEHIND_RECORDS);
        if (current.hasEnded()) {
            host.wake();
        }
    }

    private void notice(Object event) {
        if (event instanceof ListenerContainerIdleEvent idle) {
            read(List.of(), positionsOf(idle.getConsumer()), idle.getConsumer());
        } else if (event instanceof ConsumerStoppedEvent && !closing && failure == null) {
            failure = new RowanException(RowanException.Category.RUNTIME_FAILURE, "The consumer has stopped");
            host.wake();
        }
    }

    private Map<TopicPartition, Long> positionsOf(Consumer<?, ?> consumer) {
        Map<TopicPartition, Long> positions = new HashMap<>();
        try {
            if (session != null && failure == null) {
                consumer.assignment().forEach(part -> positions.put(part, consumer.position(part, Duration.ZERO)));
            }
        } catch (TimeoutException e) {
            LOG.debug("A position is being checked with the broker, and is taken later", e);
        }
        return positions;
    }

    /** The consumer goes on polling until it is closed, and would meet the same failure at once. */
    private void fail(Exception cause, Consumer<?, ?> consumer) {
        failure = Objects.requireNonNullElse(failure, cause);
        consumer.pause(consumer.assignment());
        host.wake();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(FAILED_PAUSE_MILLIS));
    }

    private synchronized void finishSession() {
        Session ending = session;
        if (ending != null) {
            ending.finish();
            if (!ending.awaitEnd(LAST_COMMIT)) {
                ending.abort(Retries.cancelled());
            }
            session = null;
            host.ended(ending);
        }
    }

    /** Lets the other nodes take over now. Closing does not, as a named member is expected back. */
    void leave(Topics topics) {
        close();
        topics.removeMember(group, instance);
    }

    void evict(String node, Topics topics) {
        topics.removeMember(group, instanceOf(node));
    }

    Optional<Session> session() {
        return Optional.ofNullable(session);
    }

    boolean hasJoined() {
        return joined;
    }

    /** Why it reads no more. */
    Optional<Throwable> failure() {
        return Optional.<Throwable>ofNullable(failure).or(() -> session()
                .flatMap(Session::failure)
                .filter(cause -> !Conflict.of(cause).equals(Optional.of(Conflict.IDS))));
    }

    /** Commits what has been read, if it can. */
    @Override
    public void close() {
        closing = true;
        finishSession();
        container.stop();
        finishSession();
    }
}
