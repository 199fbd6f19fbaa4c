package dev.rowan.ingestion.supervisor;

import dev.rowan.contracts.catalog.Advance;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.contracts.spec.OffsetsSpec;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.kafka.KafkaClusters;
import dev.rowan.service.kafka.Topic;
import dev.rowan.service.kafka.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** A supervisor's offsets: those that the catalog holds, and those that Kafka has reached. */
@Component
public final class Offsets {
    private static final Duration KAFKA_TIMEOUT = Duration.ofSeconds(3);
    private static final int ATTEMPTS = 20;

    private final CatalogApi catalog;
    private final Commits commits;
    private final SupervisorControl control;
    private final KafkaClusters clusters;

    Offsets(CatalogApi catalog, Commits commits, SupervisorControl control, KafkaClusters clusters) {
        this.catalog = catalog;
        this.commits = commits;
        this.control = control;
        this.clusters = clusters;
    }

    public List<StreamPosition> committed(String table, String id) {
        return catalog.head().streams().getOrDefault(table, List.of()).stream()
                .filter(position -> position.stream().equals(id))
                .toList();
    }

    /** Nothing if Kafka does not say at once. */
    Optional<SortedMap<String, Topic>> topics(KafkaSource source) {
        try (Topics topics = new Topics(clusters.of(source), source, KAFKA_TIMEOUT)) {
            return Optional.of(topics.describe());
        } catch (RowanException | KafkaException _) {
            return Optional.empty();
        }
    }

    /** Forgets the offsets, so that reading starts again where a new supervisor's would. */
    void reset(SupervisorStatus status) {
        Supervisor supervisor = status.supervisor();
        Predicate<StreamPosition> forgotten = _ -> true;
        if (supervisor.spec().type().equals(SupervisorSpec.PUSH)) {
            if (!supervisor.stoppedAtGap()) {
                throw RowanException.invalid("Supervisor [%s] has not stopped at a gap, and a reset would store pushed "
                        + "events twice", supervisor.id());
            }
            forgotten = position -> status.incidents().stream().map(SupervisorStatus.Incident::gap).anyMatch(
                    gap -> gap != null && gap.partition() == position.partition()
                            && gap.committed() == position.offset());
        }
        Predicate<StreamPosition> chosen = forgotten;
        move(supervisor, held -> held.stream().filter(chosen).map(position -> new Advance(position, null)).toList());
    }

    void set(Supervisor supervisor, JsonNode body) {
        KafkaSource source = supervisor.spec().source();
        List<OffsetsSpec.Offset> offsets = OffsetsSpec.parse(body, source).offsets();
        topics(source).ifPresent(topics -> offsets.forEach(offset -> check(offset, topics.get(offset.topic()))));
        move(supervisor, held -> {
            Map<StreamPosition.Key, StreamPosition> byKey =
                    held.stream().collect(Collectors.toMap(StreamPosition::key, position -> position));
            return offsets.stream()
                    // With no topic id, the consumer takes the offset for one in the topic as it is now.
                    .map(to -> new StreamPosition(supervisor.id(), to.topic(), to.partition(), "", to.next(), null))
                    .map(next -> new Advance(byKey.get(next.key()), next))
                    .toList();
        });
    }

    private static void check(OffsetsSpec.Offset offset, @Nullable Topic topic) {
        if (topic == null || offset.partition() >= topic.partitions()) {
            throw RowanException.invalid("Topic [%s] has no partition %d", offset.topic(), offset.partition());
        }
        long start = topic.starts().get(offset.partition());
        long end = topic.ends().get(offset.partition());
        if (offset.next() < start || offset.next() > end) {
            throw RowanException.invalid("Partition %d of topic [%s] can be read from offsets %d to %d, not from %d",
                    offset.partition(), offset.topic(), start, end, offset.next());
        }
    }

    /** The commit fences the consumers. It is tried again if one of them has got in first. */
    private void move(Supervisor supervisor, Function<List<StreamPosition>, List<Advance>> change) {
        for (int attempt = 1; ; attempt++) {
            List<Advance> advances = change.apply(committed(supervisor.table(), supervisor.id()));
            try {
                if (!advances.isEmpty()) {
                    commits.commit("reset-" + UUID.randomUUID(),
                            Commit.of(TableChange.checkpoint(supervisor.table(), List.of(), advances)));
                }
                control.restart(supervisor.id());
                return;
            } catch (RowanException e) {
                if (Conflict.of(e).isEmpty() || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
