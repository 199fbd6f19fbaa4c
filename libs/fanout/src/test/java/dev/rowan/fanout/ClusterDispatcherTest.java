package dev.rowan.fanout;

import static dev.rowan.fanout.FakeCluster.SCAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ClusterDispatcherTest {
    private static final int SEGMENTS = 30;
    private static final Expr TIME = SCAN.columns().getFirst();
    private static final Plan TOTALS =
            new Plan.Aggregate(SCAN, List.of(), List.of(Aggregates.call("count"), Aggregates.call("sum", TIME)));
    private static final List<List<Object>> RIGHT_TOTALS = List.of(List.of(30L, 435L));
    private static final Batch FULL_BATCH = Batch.of(
            List.of(Vector.repeat(DataType.LONG, 1L, Batch.MAX_ROWS, Scratch.HEAP)), Batch.MAX_ROWS, Scratch.HEAP);

    private final FakeCluster cluster = new FakeCluster(FakeCluster.segments(SEGMENTS), "a", "b", "c");
    private final ExchangeCounters counters = new ExchangeCounters();
    private final Engine engine = new Engine(Path.of("unused"), 2, new MemoryBudget(1 << 23, 1 << 28), Batch.MAX_ROWS);
    private final Execution execution = engine.start();
    private final PlanExecutor executor = (plan, consumer) -> new ClusterDispatcher(cluster, counters)
            .execute(plan, cluster, QueryOptions.UNCACHED.withTimeout(60_000), execution, consumer);

    @AfterEach
    void stop() {
        execution.close();
        engine.close();
    }

    @Test
    void nodesAggregateTheirOwnSegmentsInTheTimeThatIsLeft() {
        assertThat(executor.rows(TOTALS)).isEqualTo(RIGHT_TOTALS);
        assertThat(cluster.received).hasSize(3).allSatisfy(fragment -> {
            assertThat(((Plan.Aggregate) fragment.plan()).step()).isEqualTo(Plan.Step.PARTIAL);
            assertThat(fragment.options().timeoutMillis()).isBetween(1L, 60_000L);
        });
    }

    @Test
    void nodesThatAreLostBeforeAndAfterSendingRowsAreReplaced() {
        cluster.faults.put("a", (_, _, _) -> fail(Category.SERVICE_UNAVAILABLE));
        cluster.faults.put("b", (fragment, own, consumer) -> {
            FakeCluster.answer(fragment, own, consumer);
            fail(Category.SERVICE_UNAVAILABLE);
        });

        assertThat(executor.rows(TOTALS)).isEqualTo(RIGHT_TOTALS);
        assertThat(executor.rows(SCAN)).hasSize(SEGMENTS).doesNotHaveDuplicates();
        assertThat(counters.totals().retries()).isGreaterThanOrEqualTo(4);
    }

    @Test
    void withEveryKnownNodeLostOnlyANewOneCanAnswer() {
        cluster.live.forEach(node -> cluster.faults.put(node.id(), (_, _, _) -> fail(Category.SERVICE_UNAVAILABLE)));
        assertFails(TOTALS, Category.SERVICE_UNAVAILABLE);

        cluster.joinedLately.add(FakeCluster.node("d"));
        assertThat(executor.rows(TOTALS)).isEqualTo(RIGHT_TOTALS);
    }

    @Test
    void aNodeWithAllTheSegmentsRanksGroupsAloneAndOneOtherTakesItsPlace() {
        Expr half = Functions.call("/", TIME, Expr.of(15L));
        Plan top = new Plan.Sort(
                new Plan.Aggregate(SCAN, List.of(half), List.of(Aggregates.call("sum", TIME))),
                List.of(SortKey.of(1, true)),
                1);
        cluster.joinedLately.addAll(List.of(cluster.live.removeLast(), cluster.live.removeLast()));
        cluster.faults.put("a", (_, _, _) -> fail(Category.SERVICE_UNAVAILABLE));

        assertThat(executor.rows(top)).isEqualTo(List.of(List.of(1L, 330L)));
        assertThat(cluster.received).hasSize(2).allMatch(fragment -> fragment.plan().equals(top));
    }

    @Test
    void aSilentNodeIsReplacedOnceItHasLeftTheRegistry() {
        cluster.faults.put("a", (_, _, _) -> {
            cluster.live.removeFirst();
            hangUntilInterrupted(new CountDownLatch(1));
        });

        assertThat(executor.rows(TOTALS)).isEqualTo(RIGHT_TOTALS);
    }

    @Test
    void theQuerysOwnErrorKeepsItsCategoryAndIsNotRetried() {
        cluster.faults.put("b", (_, _, _) -> fail(Category.INVALID_INPUT));

        assertFails(TOTALS, Category.INVALID_INPUT);
        assertThat(counters.totals().retries()).isZero();
    }

    @Test
    void cancellingEndsTheCallsToNodes() throws InterruptedException {
        CountDownLatch interrupted = new CountDownLatch(1);
        cluster.faults.put("c", (_, _, _) -> {
            execution.cancel(new RowanException(Category.CANCELED, "Cancelled"));
            hangUntilInterrupted(interrupted);
        });

        assertFails(TOTALS, Category.CANCELED);
        interrupted.await();
        assertThat(counters.totals().retries()).isZero();
    }

    @Test
    void aNodeRunsOnlyABufferAheadOfItsReader() {
        CompletableFuture<Long> batchesSent = new CompletableFuture<>();
        cluster.faults.put("a", (_, _, consumer) ->
                batchesSent.complete(Stream.generate(() -> FULL_BATCH).takeWhile(consumer::accept).count()));

        executor.execute(SCAN, _ -> {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            return false;
        });

        assertThat(batchesSent.join()).isLessThan(10);
    }

    @Test
    void aSmallJoinSideIsBroadcastAndALargeOneIsNot() {
        assertThat(executor.rows(joinWithNumbersUpTo(10))).hasSize(10);
        assertThat(cluster.received).allMatch(fragment -> fragment.plan() instanceof Plan.Join);

        cluster.received.clear();
        assertThat(executor.rows(joinWithNumbersUpTo(200_000))).hasSize(SEGMENTS);
        assertThat(cluster.received).allMatch(fragment -> fragment.plan().equals(SCAN));
    }

    private static Plan joinWithNumbersUpTo(int count) {
        Plan numbers =
                new Plan.Values(SCAN.types(), LongStream.range(0, count).mapToObj(List::<Object>of).toList());
        List<Plan.JoinKey> keys = List.of(new Plan.JoinKey(TIME, TIME, false));
        return new Plan.Join(Plan.JoinKind.INNER, SCAN, numbers, keys, Expr.Literal.TRUE);
    }

    private static void fail(Category category) {
        throw new RowanException(category, "Failed");
    }

    private static void hangUntilInterrupted(CountDownLatch interrupted) {
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
        }
        interrupted.countDown();
        fail(Category.SERVICE_UNAVAILABLE);
    }

    private void assertFails(Plan plan, Category category) {
        assertThatThrownBy(() -> executor.rows(plan))
                .isInstanceOfSatisfying(RowanException.class, e -> assertThat(e.category()).isEqualTo(category));
    }
}
