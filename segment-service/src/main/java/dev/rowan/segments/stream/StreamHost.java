package dev.rowan.segments.stream;

import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorStore;
import dev.rowan.segments.worker.Signal;
import dev.rowan.service.kafka.KafkaClusters;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one consumer on this node for each supervisor that should be running. */
final class StreamHost implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StreamHost.class);
    private static final Duration TICK = Duration.ofMillis(200);
    private static final Duration LIST_EVERY = Duration.ofSeconds(2);
    private static final Duration LAST_COMMITS = Duration.ofSeconds(25);

    private final SupervisorStore store;
    private final KafkaClusters clusters;
    private final StreamServices services;
    private final StreamMeters meters;
    private final LostOwners lostOwners;
    private final Map<String, StreamConsumer> consumers = new ConcurrentHashMap<>();
    private final Signal news = new Signal();
    private final AtomicBoolean changed = new AtomicBoolean(true);
    private final Thread thread = Thread.ofPlatform().daemon().name("rowan-streams").unstarted(this::run);
    private final UnusedSegments unused = new UnusedSegments();
    private Map<String, Supervisor> wanted = Map.of();
    private long listedNanos;
    private volatile boolean closed;

    StreamHost(
            SupervisorStore store,
            KafkaClusters clusters,
            StreamServices services,
            StreamMeters meters,
            LostOwners lostOwners) {
        this.lostOwners = lostOwners;
        this.meters = meters;
        this.store = store;
        this.clusters = clusters;
        this.services = services;
    }

    void start() {
        thread.start();
    }

    void notice(Event event) {
        if (event instanceof Event.SupervisorChanged) {
            changed.set(true);
            news.raise();
        }
    }

    /** Queries wait for a dead node's partitions, so they are taken over as soon as it is known to be dead. */
    void evictTheDead() {
        if (consumers.isEmpty()) {
            return;
        }
        try {
            lostOwners.deadIn(services.catalog().head()).forEach((stream, nodes) ->
                    Optional.ofNullable(consumers.get(stream)).ifPresent(consumer -> nodes.forEach(consumer::evict)));
        } catch (RuntimeException e) {
            LOG.debug("Nobody can take over while the metadata service does not answer", e);
        }
    }

    private void run() {
        try {
            while (!closed) {
                services.sessions().expire();
                try {
                    list();
                    reconcile();
                    consumers.values().forEach(consumer -> consumer.status().sendIfDue());
                } catch (RuntimeException | OutOfMemoryError e) {
                    LOG.debug("The streams go on as they are while the metadata service does not answer", e);
                }
                if (!consumers.isEmpty()) {
                    unused.collectIfMany();
                }
                news.await(consumers.isEmpty() ? LIST_EVERY : TICK);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void list() {
        if (changed.getAndSet(false) || System.nanoTime() - listedNanos >= LIST_EVERY.toNanos()) {
            wanted = store.list().stream()
                    .filter(Supervisor::shouldRun)
                    .collect(Collectors.toMap(Supervisor::id, supervisor -> supervisor));
            listedNanos = System.nanoTime();
        }
    }

    /** A new generation starts once the last has committed. */
    private synchronized void reconcile() throws InterruptedException {
        for (StreamConsumer consumer : List.copyOf(consumers.values())) {
            Supervisor now = wanted.get(consumer.supervisor().id());
            if (now == null || now.generation() != consumer.supervisor().generation()) {
                consumer.stop();
            }
            if (consumer.awaitStop(Duration.ZERO)) {
                meters.stopped(consumer.status());
                consumers.remove(consumer.supervisor().id());
            }
        }
        for (Supervisor supervisor : wanted.values()) {
            if (!closed && !consumers.containsKey(supervisor.id())) {
                StreamConsumer consumer = new StreamConsumer(supervisor, store, clusters, services, lostOwners);
                meters.started(consumer.status());
                consumer.start();
                consumers.put(supervisor.id(), consumer);
            }
        }
    }

    /** Commits the live rows, so that a restart hides none from queries. */
    @Override
    public synchronized void close() {
        closed = true;
        news.raise();
        consumers.values().forEach(StreamConsumer::leave);
        long deadline = System.nanoTime() + LAST_COMMITS.toNanos();
        try {
            for (StreamConsumer consumer : consumers.values()) {
                consumer.awaitStop(Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
