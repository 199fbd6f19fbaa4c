package dev.rowan.segments.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.Advance;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.supervisor.Gap;
import dev.rowan.service.kafka.Topic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class TakeoverTest {
    private static final StreamOwner OWNER = new StreamOwner("node", "session", 0);
    private static final TopicPartition FIRST = new TopicPartition("a", 0);
    private static final Map<String, Topic> TOPICS =
            Map.of("a", new Topic("a", "id", List.of(10L, 5L), List.of(20L, 8L)));
    private static final String RESETS = "'resetOffsetAutomatically': true";

    private static Takeover plan(String tuning, StreamPosition... committed) {
        SupervisorSpec spec = StreamRig.spec("'dimensionsSpec': {}", "'topic': 'a'", tuning);
        return Takeover.plan(spec, List.of(committed), TOPICS, Set.of(FIRST), Map.of(), OWNER);
    }

    private static StreamPosition at(String topicId, long offset) {
        return new StreamPosition("events", "a", 0, topicId, offset, null);
    }

    @Test
    void theFirstConsumerStartsEveryPartitionAtItsEnd() {
        assertThat(plan("").advances()).extracting(Advance::next).containsExactly(
                at("id", 20).ownedBy(OWNER.text()), new StreamPosition("events", "a", 1, "id", 8, null));
    }

    @Test
    void aPartitionThatIsAddedLaterIsReadFromItsStart() {
        assertThat(plan("", at("id", 12)).advances())
                .extracting(advance -> advance.next().offset())
                .containsExactly(12L, 5L);
    }

    @Test
    void anOffsetAtEitherEndOrAfterAResetIsNoGap() {
        assertThat(Stream.of(at("id", 10), at("id", 20), at("", 15)))
                .allMatch(position -> plan("", position).gaps().isEmpty());
    }

    @Test
    void eachKindOfGapIsReportedWithItsOffsets() {
        assertThat(plan("", at("id", 9)).gaps()).containsExactly(new Gap("a", 0, Gap.Cause.EXPIRED, 9, 10, 20, false));
        assertThat(plan("", at("id", 21)).gaps())
                .containsExactly(new Gap("a", 0, Gap.Cause.TRUNCATED, 21, 10, 20, false));
        assertThat(plan(RESETS, at("old", 15)).gaps())
                .containsExactly(new Gap("a", 0, Gap.Cause.TOPIC_RECREATED, 15, 10, 20, true));
    }

    @Test
    void aSkippedGapReadsNoRecordTwice() {
        assertThat(Stream.of(at("id", 9), at("old", 15), at("id", 21)))
                .extracting(position -> plan(RESETS, position).owned().getFirst().offset())
                .containsExactly(10L, 10L, 20L);
    }
}
