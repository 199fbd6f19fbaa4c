package dev.rowan.ingestion.compaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.catalog.TableState;
import dev.rowan.contracts.spec.CompactionConfig;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Plays the planner's choices on a table that has only the counts of its rows. */
class CompactionPlannerTest {
    private static final Duration SETTLE = Duration.ofMinutes(10);
    private static final Duration FINISH = Duration.ofDays(1);
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final int FULL = 5_000_000;
    private static final SegmentSchema RAW = SegmentSchema.raw(List.of(Field.TIME));
    private static final SegmentSchema ROLLED_UP = new SegmentSchema(RAW.fields(), Map.of(), "DAY", true, Map.of());

    private final List<SegmentRef> segments = new ArrayList<>();
    private final List<SegmentRef> ids = new ArrayList<>();
    private final Map<String, SegmentDetails> details = new HashMap<>();
    private final List<SegmentSchema> schemas = List.of(RAW, ROLLED_UP, SegmentSchema.raw(
            List.of(Field.TIME, new Field("more", DataType.LONG))));
    private long now = 100 * DAY;
    private long version;
    private long files;
    private long rewritten;

    private void commit(ChangeKind kind, int day, int schema, long... rows) {
        version++;
        for (long count : rows) {
            segments.add(file(day, count));
            details.put(segments.getLast().id(), new SegmentDetails(schema, now, 0, version, kind, null));
        }
    }

    private SegmentRef file(int day, long rows) {
        Interval chunk = Granularity.DAY.bucket(day * DAY);
        String id = version + "_" + files++;
        return new SegmentRef(id, id, chunk, List.of(chunk), chunk.start(), chunk.end() - 1, rows, rows * 20);
    }

    private CompactionPlanner planner() {
        segments.sort(Comparator.comparingLong(SegmentRef::minTime));
        Table table = new Table("t", version, RAW.fields(), Set.of(), segments);
        return new CompactionPlanner(
                new TableSnapshot(table, schemas, details, List.copyOf(ids), TableState.EMPTY), now, SETTLE, FINISH);
    }

    private void pass(Duration time) {
        now += time.toMillis();
        for (List<SegmentRef> merge : planner().merges()) {
            long rows = merge.stream().mapToLong(SegmentRef::rows).sum();
            rewritten += rows;
            segments.removeAll(merge);
            commit(ChangeKind.COMPACT, (int) (merge.getFirst().minTime() / DAY),
                    details.get(merge.getFirst().id()).schema(),
                    LongStream.iterate(rows, left -> left > 0, left -> left - FULL).map(left -> Math.min(left, FULL))
                            .toArray());
        }
    }

    private List<Long> rows() {
        return segments.stream().map(SegmentRef::rows).sorted().toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 300, 20_000, 400_000})
    void aStreamKeepsFewSmallSegmentsAndEachRowIsRewrittenAFewTimes(int mostRows) {
        Random random = new Random(mostRows);
        long written = 0;
        for (int checkpoint = 0; checkpoint < 500; checkpoint++) {
            int rows = 1 + random.nextInt(mostRows);
            written += Math.max(rows, 1000);
            commit(ChangeKind.STREAM, 0, 0, rows);
            pass(Duration.ofSeconds(10));
            assertThat(rows().stream().filter(count -> count < FULL / 2).count()).isLessThan(20 + segments.size() / 2);
        }
        assertThat(rewritten).isLessThan(6 * written);
    }

    @Test
    void loadsAreMergedOnceTheyHaveSettledAndThenLeftAlone() {
        IntStream.range(0, 10).forEach(load -> commit(ChangeKind.APPEND, 0, load % 2 * 2, 50_000));
        commit(ChangeKind.APPEND, 1, 0, 7);

        pass(SETTLE.minusSeconds(1));
        assertThat(segments).hasSize(11);
        pass(Duration.ofSeconds(1));
        assertThat(rows()).containsExactly(7L, 500_000L);
        pass(FINISH);
        assertThat(rewritten).isEqualTo(500_000);
    }

    @Test
    void aTrickleOfLateRowsRewritesALargeSegmentOnlyOnceItHasEnded() {
        commit(ChangeKind.APPEND, 0, 0, 2_000_000);
        for (int late = 0; late < 100; late++) {
            commit(ChangeKind.APPEND, 0, 0, 1);
            pass(Duration.ofHours(1));
        }
        assertThat(rows()).containsExactly(100L, 2_000_000L);

        pass(FINISH);
        assertThat(rows()).containsExactly(2_000_100L);
    }

    @Test
    void fullSegmentsAreMergedOnlyToPerfectRollupAndKindsNeverMix() {
        commit(ChangeKind.APPEND, 0, 0, FULL, FULL);
        commit(ChangeKind.APPEND, 0, 1, FULL, 3_000_000);

        pass(FINISH);
        pass(FINISH);

        assertThat(rewritten).isEqualTo(8_000_000);
    }

    @Test
    void theIdFilesOfOneMergeCountAsOneRun() {
        IntStream.range(0, 9).forEach(piece -> ids.add(file(0, 1_000_000)));
        assertThat(planner().merges()).isEmpty();

        for (version = 1; version <= 4; version++) {
            ids.add(file(0, 20_000));
        }
        assertThat(planner().merges()).singleElement().isEqualTo(ids.subList(9, 13));
    }

    @Test
    void aConfigAppliesToWholeNewChunksThatAreOldEnough() {
        IntStream.of(0, 30, 31, 58, 60, 9999).forEach(day -> commit(ChangeKind.STREAM, day, 0, day + 1));
        CompactionConfig config = CompactionConfig.parse(JsonMapper.shared().readTree("""
                {"dataSource": "t", "skipOffsetFromLatest": "P20D", "granularitySpec": {"segmentGranularity": "month"}}
                """));

        assertThat(Backlog.of(planner(), config).unmet())
                .extracting(month -> month.stream().map(SegmentRef::rows).toList())
                .containsExactly(List.of(59L, 32L), List.of(31L, 1L));
        assertThat(Backlog.of(planner(), config).status(_ -> false))
                .containsEntry("segmentCountAwaitingCompaction", 4)
                .containsEntry("intervalCountSkipped", 2L);
    }
}
