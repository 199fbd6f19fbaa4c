package dev.rowan.segments.stream;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.supervisor.ConsumerReport;
import dev.rowan.contracts.supervisor.Gap;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorStore;
import dev.rowan.engine.error.RowanException;
import dev.rowan.segments.worker.Signal;
import dev.rowan.service.ErrorReply;
import dev.rowan.service.kafka.KafkaCluster;
import dev.rowan.service.kafka.KafkaClusters;
import dev.rowan.service.kafka.Topic;
import dev.rowan.service.kafka.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this node reading one generation of a supervisor, whatever fails, and reports how that goes. */
final class StreamConsumer implements GroupMember.Host {
    private static final Logger LOG = LoggerFactory.getLogger(StreamConsumer.class);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);
    private static final Duration MAX_BACKOFF = Duration.ofSeconds(5);
    private static final Duration MIN_BACKOFF = Duration.ofMillis(100);

    private final Supervisor supervisor;
    private final SupervisorStore store;
    private final KafkaClusters clusters;
    private final StreamServices services;
    private final LostOwners lostOwners;
    private final ConsumerStatus status;
    private final Signal news = new Signal();
    private final Thread thread;
    private final Map<TopicPartition, Long> truncations = new ConcurrentHashMap<>();
    private final Set<String> deadNodes = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Connection connection;
    private volatile boolean stopping;
    private volatile boolean leaving;

    private record Connection(SupervisorSpec spec, Topics topics) {}

    StreamConsumer(
            Supervisor supervisor,
            SupervisorStore store,
            KafkaClusters clusters,
            StreamServices services,
            LostOwners lostOwners) {
        this.lostOwners = lostOwners;
        this.supervisor = supervisor;
        this.store = store;
        this.clusters = clusters;
        this.services = services;
        status = new ConsumerStatus(supervisor, services.node(), store);
        thread = Thread.ofPlatform().daemon().name("rowan-stream-" + supervisor.id()).unstarted(this::run);
    }

    void start() {
        thread.start();
    }

    Supervisor supervisor() {
        return supervisor;
    }

    ConsumerStatus status() {
        return status;
    }

    /** It commits what it has read first. */
    void stop() {
        stopping = true;
        news.raise();
    }

    /** Stops for a node that is shutting down. */
    void leave() {
        leaving = true;
        stop();
    }

    /** Has the group go on without a dead node now, and not when its session with Kafka has timed out. */
    void evict(String node) {
        deadNodes.add(node);
        news.raise();
    }

    boolean awaitStop(Duration atMost) throws InterruptedException {
        return thread.join(atMost);
    }

    private void run() {
        Duration backoff = MIN_BACKOFF;
        try {
            while (!stopping) {
                long began = System.nanoTime();
                try {
                    connect();
                } catch (RuntimeException | OutOfMemoryError e) {
                    status.failed(ConsumerReport.State.FAILING, ErrorReply.of(e).errorMessage());
                }
                boolean lasted = System.nanoTime() - began > MAX_BACKOFF.toNanos();
                backoff = lasted ? MIN_BACKOFF : Comparators.min(backoff.multipliedBy(2), MAX_BACKOFF);
                for (long until = System.nanoTime() + backoff.toNanos(); !stopping && System.nanoTime() < until; ) {
                    news.await(MIN_BACKOFF);
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void connect() throws InterruptedException {
        SupervisorSpec spec = supervisor.spec();
        KafkaCluster kafka = clusters.of(spec.source());
        try (Topics topics = new Topics(kafka, spec.source())) {
            connection = new Connection(spec, topics);
            Optional<SortedMap<String, Topic>> found = describe(topics);
            while (!stopping && found.filter(some -> !some.isEmpty()).isEmpty()) {
                found.ifPresent(_ -> status.failed(ConsumerReport.State.UNABLE_TO_CONNECT,
                        "Kafka has no topic [" + spec.source().name() + "] yet"));
                news.await(CHECK_EVERY);
                found = describe(topics);
            }
            if (!stopping) {
                SortedMap<String, Topic> read = found.orElseThrow();
                try (GroupMember member = new GroupMember(supervisor, services.node(), read, kafka, this)) {
                    status.follow(member);
                    deadNodes.clear();
                    watch(member, topics, read);
                    member.failure().ifPresent(failure -> note(failure, kafka));
                    if (leaving) {
                        member.leave(topics);
                    }
                }
            }
        } catch (KafkaException e) {
            note(e, kafka);
        }
    }

    /** Returns when the member has failed, or when the topics are no longer those that it subscribed to. */
    private void watch(GroupMember member, Topics topics, Map<String, Topic> subscribed) throws InterruptedException {
        while (!stopping && member.failure().isEmpty()) {
            Optional<Session> session = member.session();
            List<StreamPosition> read = session.map(Session::positions).orElse(List.of());
            Optional<SortedMap<String, Topic>> now = describe(topics);
            if (now.isPresent()) {
                if (!GroupMember.shapeOf(now.get()).equals(GroupMember.shapeOf(subscribed))) {
                    return;
                }
                status.reached(now.get());
                for (String node : List.copyOf(deadNodes)) {
                    deadNodes.remove(node);
                    member.evict(node, topics);
                }
                session.ifPresent(running -> check(running, read, now.get()));
            }
            news.await(CHECK_EVERY);
        }
    }

    private static void check(Session session, List<StreamPosition> read, Map<String, Topic> topics) {
        try {
            session.check(read, topics);
        } catch (RuntimeException e) {
            if (Conflict.of(e).isPresent()) {
                session.abort(e);
            } else {
                LOG.debug("The live rows stay while the catalog does not answer", e);
            }
        }
    }

    private Optional<SortedMap<String, Topic>> describe(Topics topics) {
        try {
            return Optional.of(topics.describe());
        } catch (RowanException e) {
            status.failed(ConsumerReport.State.UNABLE_TO_CONNECT, e.getMessage());
            return Optional.empty();
        }
    }

    /** An offset out of range is no failure yet: the next takeover finds the gap. Nor is being fenced. */
    private void note(Throwable failure, KafkaCluster kafka) {
        if (failure instanceof LogTruncationException truncated) {
            truncated.divergentOffsets().forEach((partition, at) -> truncations.put(partition, at.offset()));
        } else if (failure instanceof OffsetOutOfRangeException
                || Conflict.of(failure).equals(Optional.of(Conflict.OFFSETS))) {
            LOG.info("The stream [{}] starts again from the catalog: {}", supervisor.id(), failure.getMessage());
        } else if (failure instanceof KafkaException || failure instanceof org.springframework.kafka.KafkaException) {
            status.failed(ConsumerReport.State.UNABLE_TO_CONNECT, kafka.explain(failure).getMessage());
        } else {
            status.failed(ConsumerReport.State.FAILING, ErrorReply.of(failure).errorMessage());
        }
    }

    @Override
    public Session begin(Set<TopicPartition> partitions) {
        Connection current = requireNonNull(connection);
        SupervisorSpec spec = current.spec();
        StreamOwner owner = new StreamOwner(services.node(), UUID.randomUUID().toString(), 0);
        List<StreamPosition> positions = services.catalog().head().streams().getOrDefault(spec.table(), List.of());
        Map<String, Topic> topics = current.topics().describe();
        Takeover takeover = Takeover.plan(spec, positions, topics, partitions, truncations, owner)
                .releasing(lostOwners.abandoned(spec.id(), positions, topics));
        // A reset moves the positions and the generation, and an older generation must not fill the positions in.
        if (takeover.owned().size() < partitions.size() || store.list().stream().noneMatch(this::isCurrent)) {
            throw Conflict.OFFSETS.because("The supervisor or its topics have changed");
        }
        takeover.gaps().forEach(gap -> store.noteGap(supervisor.id(), supervisor.generation(), gap));
        for (Gap gap : takeover.gaps()) {
            LOG.warn("The stream [{}] has a gap. {}", supervisor.id(), gap.describe());
            if (!gap.skipped()) {
                throw RowanException.invalid("%s", gap.describe());
            }
        }
        Session session = Session.begin(spec, owner, takeover, current.topics()::describe, services);
        truncations.clear();
        return session;
    }

    private boolean isCurrent(Supervisor stored) {
        return stored.id().equals(supervisor.id())
                && stored.generation() == supervisor.generation()
                && stored.shouldRun();
    }

    @Override
    public void ended(Session session) {
        status.add(session.counts());
    }

    @Override
    public void wake() {
        news.raise();
    }
}
