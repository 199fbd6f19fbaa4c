package dev.rowan.segments.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.service.kafka.Topic;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LostOwnersTest {
    private static final Map<String, Topic> TOPICS = Map.of("kept", new Topic("kept", "id", List.of(0L), List.of(9L)));
    private static final StreamPosition REPLACED = at("kept", 0, "dead");
    private static final StreamPosition OF_A_DROPPED_TOPIC = at("dropped", 0, "dead");
    private static final StreamPosition OF_A_DROPPED_PARTITION = at("kept", 1, "dead");
    private static final StreamPosition STILL_COMMITTING = at("dropped", 1, "alive");
    private static final List<StreamPosition> POSITIONS =
            List.of(REPLACED, OF_A_DROPPED_TOPIC, OF_A_DROPPED_PARTITION, STILL_COMMITTING, REPLACED.ownedBy(null));

    private final LostOwners lost = new LostOwners(new StreamOwners() {
        @Override
        public <T> Optional<T> ask(String nodeId, Function<LiveRows, T> question, Runnable checkpoint) {
            return nodeId.equals("dead") ? Optional.empty() : Optional.of(question.apply(new Reading()));
        }
    });

    private static final class Reading implements LiveRows {
        @Override
        public Tail tail(Claim claim) {
            return Tail.UNSERVED;
        }

        @Override
        public void keep(List<String> storageKeys) {}

        @Override
        public StreamOwner checkpoint(StreamOwner owner) {
            return owner;
        }

        @Override
        public boolean settled(StreamOwner owner) {
            return false;
        }
    }

    private static StreamPosition at(String topic, int partition, String node) {
        return new StreamPosition("clicks", topic, partition, "id", 5, new StreamOwner(node, "session", 0).text());
    }

    @Test
    void onlyANodeThatIsGoneCountsAsDead() {
        CatalogHead head = new CatalogHead(1, Map.of(), Map.of(), Map.of(), Map.of("table", POSITIONS));

        assertThat(lost.deadIn(head)).isEqualTo(Map.of("clicks", Set.of("dead")));
    }

    @Test
    void aPositionIsAbandonedIfItsOwnerHasEndedAndNobodyWillBeGivenItsPartition() {
        assertThat(lost.abandoned("clicks", POSITIONS, TOPICS))
                .containsExactly(OF_A_DROPPED_TOPIC, OF_A_DROPPED_PARTITION);
        assertThat(lost.abandoned("another stream", POSITIONS, TOPICS)).isEmpty();
    }
}
