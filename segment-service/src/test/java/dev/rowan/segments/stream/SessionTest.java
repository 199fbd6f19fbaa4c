package dev.rowan.segments.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.supervisor.RejectedRecord;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
    private static final String DISCOVERED = """
            'dimensionsSpec': {'useSchemaDiscovery': true}, 'granularitySpec': {'rollup': false}""";
    private static final long DAY = 86_400_000L;

    @TempDir
    private Path folder;
    private StreamRig rig;

    private Session begin(String dataSchema) {
        rig = new StreamRig(folder, 1, dataSchema, 64 << 20);
        return rig.take(0);
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void aSegmentForEachPollIsMergedIntoFew() {
        Session session = begin(DISCOVERED);
        for (int poll = 0; poll < 200; poll++) {
            IntStream.range(0, 100).forEach(row -> rig.produce(0, "{'ts': 1, 'n': " + row + "}"));
            rig.drain(session);
            session.tidy();
        }

        assertThat(rig.visible(rig.catalog.revision())).allMatch(SegmentRef::live).hasSizeLessThan(12);
        assertThat(rig.values("n")).hasSize(20_000);
    }

    private Session crashAfterShowingTenRows() {
        Session lost = begin(DISCOVERED);
        IntStream.range(0, 10).forEach(row -> rig.produce(0, "{'ts': 1, 'n': " + row + "}"));
        rig.drain(lost);
        assertThat(rig.isWhole()).isTrue();
        rig.endSessions();
        assertThat(rig.isWhole()).isFalse();
        return rig.take(0);
    }

    @Test
    void aTailIsWholeOnlyOnceTheRowsOfALostOwnerShowAgainAlsoAfterAHandOver() {
        Session second = crashAfterShowingTenRows();
        rig.poll(second, 4, false);
        assertThat(rig.isWhole()).isFalse();

        second.finish();
        second.commit();
        Session third = rig.take(0);
        rig.poll(third, 5, false);
        assertThat(rig.isWhole()).isFalse();

        rig.poll(third, 1, false);
        assertThat(rig.isWhole()).isTrue();
        assertThat(rig.values("n")).hasSize(10);
    }

    @Test
    void lostRowsThatAreReadAgainUnseenMakeTheTailWholeWithTheirCommit() {
        Session second = crashAfterShowingTenRows();
        rig.poll(second, 10, true);
        assertThat(rig.isWhole()).isFalse();

        second.commit();

        assertThat(rig.isWhole()).isTrue();
    }

    @Test
    void lateEventsShareOneLiveSegmentAndAreStoredInTheirOwnChunks() {
        Session session = begin(DISCOVERED);
        LongStream.range(0, 600).forEach(row -> rig.produce(0, "{'ts': %d, 'n': 1}".formatted(row % 60 * DAY)));
        rig.drain(session);
        assertThat(rig.visible(rig.catalog.revision())).hasSize(1);

        session.commit();

        assertThat(rig.visible(rig.catalog.revision())).hasSize(60).allMatch(segment -> segment.rows() == 10
                && segment.chunk().equals(new Interval(segment.minTime(), segment.minTime() + DAY)));
    }

    @Test
    void aRecordThatAMetricFailsOnIsRejectedAlone() {
        Session session = begin("""
                'dimensionsSpec': {'dimensions': ['page']},
                'metricsSpec': [{'type': 'longSum', 'name': 'share', 'expression': '60 / n'}]""");
        Stream.of(1, 0, 2).forEach(n -> rig.produce(0, "{'ts': 1, 'page': 'a', 'n': " + n + "}"));
        rig.drain(session);
        session.commit();

        assertThat(rig.values("share")).containsExactly(90L);
        assertThat(rig.rejected).singleElement().matches(record -> record.offset() == 1);
        assertThat(session.counts()).matches(counts -> counts.processed() == 2 && counts.unparseable() == 1);
    }

    @Test
    void aRecordWithAReservedNameOrOneColumnTooManyIsRejectedAlone() {
        Session session = begin(DISCOVERED);
        rig.produce(0, IntStream.range(2, DimensionsSpec.MAX_COLUMNS)
                .mapToObj(column -> "'c" + column + "': 1")
                .collect(Collectors.joining(", ", "{'ts': 1, 'n': 1, ", "}")));
        rig.drain(session);
        rig.produce(0, "{'ts': 1, 'n': 2, '" + Field.eventTimeOf("n").name() + "': 5}");
        rig.produce(0, "{'ts': 1, 'n': 3, 'more': 5}");
        rig.produce(0, "{'ts': 1, 'n': 4}");
        rig.drain(session);
        session.commit();

        assertThat(rig.values("n")).containsExactlyInAnyOrder(1L, 4L);
        assertThat(rig.rejected).extracting(RejectedRecord::reason)
                .satisfiesExactlyInAnyOrder(
                        reason -> assertThat(reason).contains("reserved"),
                        reason -> assertThat(reason).contains("[more]", "columns"));
    }

    @Test
    void rowsThatMayComeFromARecreatedTopicAreNotCommitted() {
        Session session = begin(DISCOVERED);
        rig.topicId = "second";
        rig.produce(0, "{'ts': 1, 'n': 1}");
        rig.drain(session);
        session.commit();

        assertThat(session.failure()).get().asString().contains("re-created");
        assertThat(rig.values("n")).isEmpty();
    }

    @Test
    void rowsThatARecreatedTopicCannotHaveGivenAreCommitted() {
        Session session = begin(DISCOVERED);
        rig.produce(0, "{'ts': 1, 'n': 1}");
        rig.drain(session);
        rig.topicId = "second";
        rig.log.getFirst().clear();
        session.finish();
        session.commit();

        assertThat(rig.values("n")).containsExactly(1L);
        assertThat(rig.catalog.positions())
                .containsExactly(new StreamPosition("events", "clicks", 0, "first", 1, null));
    }

    @Test
    void aWriterCanHaveTheLiveRowsCommitted() {
        Session session = begin(DISCOVERED);
        rig.produce(0, "{'ts': 1, 'n': 1}");
        rig.drain(session);
        session.commit();
        rig.produce(0, "{'ts': 1, 'n': 2}");
        rig.drain(session);
        StreamOwner after = session.requestCheckpoint();
        assertThat(session.awaitCheckpoint(after, Duration.ZERO)).isFalse();

        Thread.ofPlatform().start(session::commitWhenDue);

        assertThat(session.awaitCheckpoint(after, Duration.ofMinutes(2))).isTrue();
        assertThat(rig.visible(rig.catalog.revision())).hasSize(2).noneMatch(SegmentRef::live);
    }
}
