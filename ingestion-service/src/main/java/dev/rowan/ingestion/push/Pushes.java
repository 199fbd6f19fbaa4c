package dev.rowan.ingestion.push;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.contracts.spec.StreamFormat;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.engine.error.RowanException;
import dev.rowan.ingestion.supervisor.Offsets;
import dev.rowan.ingestion.supervisor.Supervisors;
import dev.rowan.service.Chore;
import dev.rowan.service.Events;
import dev.rowan.service.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Takes pushed events to Kafka, once their table has a supervisor that will read them and is keeping up. */
@Component
final class Pushes implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pushes.class);
    private static final String BACKLOG = "ROWAN_PUSH_BACKLOG_MB";
    private static final Duration FRESH = Duration.ofSeconds(1);
    private static final Duration TRIM_EVERY = Duration.ofMinutes(1);
    private static final Duration FIRST_PUSH_WAIT = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(50);

    private final Supervisors supervisors;
    private final Offsets offsets;
    private final PushTopics topics;
    private final IdempotencyKeys keys;
    private final CatalogApi catalog;
    private final long maxBacklogBytes;
    private final Map<String, Target> targets = new ConcurrentHashMap<>();
    private final Map<String, Backlog> backlogs = new ConcurrentHashMap<>();
    private final Map<String, List<StreamPosition>> trimmed = new HashMap<>();
    private final Chore trimmer;

    /** @param seenAt by {@link System#nanoTime} */
    private record Target(
            InputFormatSpec.@Nullable Delimited lines, SupervisorStatus.Condition condition, long seenAt) {}

    Pushes(Supervisors supervisors, Offsets offsets, PushTopics topics, IdempotencyKeys keys, CatalogApi catalog,
            Events events, Settings settings) {
        this.supervisors = supervisors;
        this.offsets = offsets;
        this.topics = topics;
        this.keys = keys;
        this.catalog = catalog;
        maxBacklogBytes = (long) settings.number(BACKLOG, 256, 1 << 20) << 20;
        events.subscribe(event -> {
            if (event instanceof Event.SupervisorChanged(String id)) {
                targets.keySet().removeIf(table -> SupervisorSpec.pushId(table).equals(id));
            }
        });
        trimmer = new Chore("push-trimming", TRIM_EVERY, () -> catalog.head().streams().forEach(this::trim));
    }

    /** Nothing unless the table's events are CSV or TSV. */
    Optional<InputFormatSpec.Delimited> lineFormat(String table) {
        return target(table).map(Target::lines);
    }

    /** Returns once Kafka holds every event. Any refusal but Kafka's own comes before the first is written. */
    void push(Map<String, PushedEvents> tables, boolean areLines, @Nullable String key) {
        tables.keySet().forEach(table -> Caller.current().check(Right.WRITE, table));
        List<String> created = new ArrayList<>();
        Map<String, List<ProducerRecord<byte[], byte[]>>> records = new LinkedHashMap<>();
        tables.forEach((table, events) -> {
            Optional<Target> target = target(table);
            if (target.isEmpty()) {
                create(table, events);
                created.add(table);
            } else {
                check(table, target.get(), areLines);
            }
            records.put(table, PushRecords.of(table, events, key, keys));
        });
        records.forEach((table, list) -> topics.write(table, list, backlogOf(table)));
        awaitTables(created);
    }

    private void check(String table, Target target, boolean areLines) {
        if ((target.lines() != null) != areLines) {
            throw RowanException.invalid("Table [%s] takes lines of delimited text. Send them as text/plain", table);
        }
        if (target.condition() == SupervisorStatus.Condition.STOPPED_AT_GAP) {
            throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE, "Supervisor ["
                    + SupervisorSpec.pushId(table) + "] has stopped at a gap. See its status. Nothing was stored");
        }
        if (backlogOf(table).bytes() > maxBacklogBytes) {
            throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE, String.format(Locale.ROOT,
                    "Table [%s] has more than the %d MiB of unread events that %s allows, and its supervisor is %s. "
                            + "Nothing was stored", table, maxBacklogBytes >> 20, BACKLOG, target.condition()));
        }
    }

    private void create(String table, PushedEvents events) {
        Long version = catalog.head().tables().get(table);
        TableSnapshot stored = version == null ? null : catalog.table(table, version);
        if (stored != null && stored.state().properties().source() != null) {
            throw RowanException.invalid("[%s] is a view. Push to its table", table);
        }
        if (stored != null && stored.state().properties().deduplication() != null) {
            throw DiscoveredSpec.needsSpec("Table [" + table + "] is de-duplicated");
        }
        JsonNode first = JsonMapper.shared().reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(events.records().getFirst());
        JsonNode spec = DiscoveredSpec.of(table, first, stored == null ? List.of() : stored.schemas());
        // First, so that the consumer finds the topic at once.
        topics.prepare(table);
        specOf(table, supervisors.submit(spec, false));
    }

    /** So that a query which follows a first push finds its table. The events are safe whether or not it comes. */
    private void awaitTables(List<String> tables) {
        long deadline = System.nanoTime() + FIRST_PUSH_WAIT.toNanos();
        try {
            while (!tables.isEmpty() && System.nanoTime() - deadline < 0
                    && !catalog.head().tables().keySet().containsAll(tables)) {
                LockSupport.parkNanos(POLL.toNanos());
            }
        } catch (RuntimeException e) {
            LOG.debug("The catalog does not say whether {} exist", tables, e);
        }
    }

    private Optional<Target> target(String table) {
        Target known = targets.get(table);
        if (known != null && System.nanoTime() - known.seenAt() < FRESH.toNanos()) {
            return Optional.of(known);
        }
        return supervisors.find(SupervisorSpec.pushId(table)).map(status -> {
            StreamFormat format = specOf(table, status.supervisor()).format();
            if (status.supervisor().stoppedAtGap()) {
                // The records that it counts may be gone, and then no consumer would ever pass them.
                backlogs.remove(table);
            }
            Backlog backlog = backlogOf(table);
            offsets.committed(table, status.supervisor().id())
                    .forEach(at -> backlog.readUpTo(at.partition(), at.offset()));
            status.consumers().forEach(consumer ->
                    consumer.report().positions().forEach(at -> backlog.readUpTo(at.partition(), at.current())));
            Target target = new Target(
                    format.value() instanceof StreamFormat.Text(InputFormatSpec.Delimited lines) ? lines : null,
                    status.condition(), System.nanoTime());
            targets.put(table, target);
            return target;
        });
    }

    private static SupervisorSpec specOf(String table, Supervisor supervisor) {
        SupervisorSpec spec = supervisor.spec();
        if (!spec.source().equals(KafkaSource.pushedTo(table))) {
            throw new RowanException(RowanException.Category.CONFLICT, "Pushing to [" + table + "] needs the id ["
                    + supervisor.id() + "], which another supervisor has");
        }
        return spec;
    }

    private Backlog backlogOf(String table) {
        return backlogs.computeIfAbsent(table, _ -> new Backlog());
    }

    private void trim(String table, List<StreamPosition> positions) {
        String topic = KafkaSource.pushedTo(table).name();
        List<StreamPosition> committed = positions.stream().filter(at -> at.topic().equals(topic)).toList();
        try {
            if (!committed.isEmpty() && !committed.equals(trimmed.get(table))) {
                topics.trim(table, committed);
                trimmed.put(table, committed);
            }
        } catch (RowanException e) {
            LOG.warn("The committed events of [{}] stay in Kafka for now: {}", table, e.getMessage());
        }
    }

    @Override
    public void close() {
        trimmer.close();
    }
}
