package dev.rowan.fanout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes are lost in the middle of results that are many times as large as what is held back of them. */
@Timeout(120)
class LargeResultFailoverTest {
    private static final int SEGMENTS = 12;
    private static final int SEGMENT_ROWS = 20_000;
    private static final long ROWS = (long) SEGMENTS * SEGMENT_ROWS;
    private static final Plan SCAN = FakeCluster.SCAN;
    private static final Expr TIME = FakeCluster.SCAN.columns().getFirst();
    private static final Plan GROUPS = new Plan.Aggregate(SCAN, List.of(TIME), List.of(Aggregates.call("count")));
    private static final List<SortKey> DESCENDING = List.of(SortKey.of(0, true));

    private final List<SegmentRef> segments =
            new ArrayList<>(IntStream.range(0, SEGMENTS).mapToObj(number -> segment(number, "")).toList());
    private final ExchangeCounters counters = new ExchangeCounters();
    private FakeCluster cluster = new FakeCluster(segments, "a", "b", "c");
    private Engine engine;

    private static SegmentRef segment(long number, String storageKey) {
        Interval time = new Interval(number * SEGMENT_ROWS, (number + 1) * SEGMENT_ROWS);
        return new SegmentRef(
                "part " + number, storageKey, time, List.of(time), time.start(), time.end() - 1, SEGMENT_ROWS, 1);
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        engine = new Engine(folder, 2, new MemoryBudget(1 << 21, 1 << 28), Batch.MAX_ROWS);
    }

    @AfterEach
    void stop() {
        engine.close();
    }

    private List<List<Object>> rows(Plan plan, Runnable onBatch) {
        try (Execution execution = engine.start()) {
            PlanExecutor executor = (_, consumer) -> new ClusterDispatcher(cluster, counters)
                    .execute(plan, cluster, QueryOptions.UNCACHED, execution, batch -> {
                        onBatch.run();
                        return consumer.accept(batch);
                    });
            return executor.rows(plan);
        }
    }

    private long[] numbers(Plan plan) {
        return rows(plan, () -> { }).stream().mapToLong(row -> (Long) row.getFirst()).toArray();
    }

    /** The node is lost after that many rows of any result, which is in the middle of a batch. */
    private void lose(String node, int afterRows) {
        cluster.faults.put(node, (fragment, _, consumer) -> {
            AtomicInteger sent = new AtomicInteger();
            try (Execution own = engine.start()) {
                FakeCluster.answer(fragment, own, batch -> {
                    int size = Math.min(batch.size(), afterRows - sent.get());
                    if (!consumer.accept(batch.slice(0, size, Scratch.HEAP))) {
                        return false;
                    }
                    if (sent.addAndGet(size) == afterRows) {
                        throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE, "Lost");
                    }
                    return true;
                });
            }
        });
    }

    private void assertEachRowOnce(long[] numbers) {
        assertThat(LongStream.of(numbers).sorted().toArray()).isEqualTo(LongStream.range(0, ROWS).toArray());
        assertThat(counters.totals().retries()).isPositive();
    }

    @ParameterizedTest
    @CsvSource({"30001, 35007", "35007, 30001", "30001, 30001", "30001, 1"})
    void aScanGoesOnWhereItsNodeWasLostAlsoIfTheNextIsLostToo(int first, int second) {
        lose("a", first);
        lose("b", second);

        assertEachRowOnce(numbers(SCAN));
    }

    @Test
    void anAggregationBeginsAgain() {
        lose("a", 30_001);
        lose("b", 35_007);

        List<List<Object>> groups = rows(GROUPS, () -> { });

        assertEachRowOnce(groups.stream().mapToLong(group -> (Long) group.getFirst()).toArray());
        assertThat(groups).allMatch(group -> group.getLast().equals(1L));
    }

    @ParameterizedTest
    @ValueSource(longs = {Plan.NO_LIMIT, 100_000})
    void aSortGivesAllItsRowsInOrder(long limit) {
        lose("a", 30_001);

        assertThat(numbers(new Plan.Sort(SCAN, DESCENDING, limit))).isEqualTo(countdown(limit));
        assertThat(counters.totals().retries()).isPositive();
    }

    private static long[] countdown(long limit) {
        return LongStream.range(0, Math.min(ROWS, limit)).map(row -> ROWS - 1 - row).toArray();
    }

    @Test
    void groupsThatOneNodeRanksAloneAreCompleteBeforeAnyIsSent() {
        cluster.joinedLately.addAll(List.of(cluster.live.removeLast(), cluster.live.removeLast()));
        lose("a", 90_000);

        assertThat(numbers(new Plan.Sort(GROUPS, DESCENDING, 100_000))).isEqualTo(countdown(100_000));
    }

    @Test
    void aLimitStillHasItsNumberOfRows() {
        lose("a", 30_001);

        assertThat(LongStream.of(numbers(new Plan.Limit(SCAN, 0, 150_000))).distinct().count()).isEqualTo(150_000);
    }

    @Test
    void liveRowsAreFetchedBeforeAnyRowIsSentSoTheirOwnerMayBeLostAfterwards() {
        segments.set(SEGMENTS - 1, segment(SEGMENTS - 1, SegmentRef.liveKey("a", "tail")));
        cluster = new FakeCluster(segments, "a", "b", "c");
        lose("a", 30_001);

        assertEachRowOnce(numbers(SCAN));

        lose("a", 15_000);
        assertThatThrownBy(() -> rows(SCAN, () -> Assertions.fail("A row was sent")))
                .isInstanceOfSatisfying(RowanException.class, e -> assertThat(LiveRows.hasMoved(e)).isTrue());
    }

    @Test
    void aRepeatThatDiffersIsNeverJoinedToTheFirstPart() {
        cluster.live.removeLast();
        lose("a", 30_001);
        cluster.faults.put("b", (fragment, execution, consumer) -> FakeCluster.answer(
                new Fragment(fragment.plan(), Map.of("t", fragment.segments().get("t").reversed()), Map.of(),
                        fragment.options()),
                execution,
                consumer));

        assertThatThrownBy(() -> numbers(SCAN)).hasMessageContaining("other rows");
        assertThat(numbers(new Plan.Sort(SCAN, DESCENDING, Plan.NO_LIMIT))).isEqualTo(countdown(ROWS));
    }
}
