package dev.rowan.segments.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.fanout.LocalDispatcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachingNodeTest {
    private static final int LARGE = (int) CachedFragment.MIN_SEGMENT_ROWS;
    private static final QueryOptions CACHED = new QueryOptions(0, true, true);

    @TempDir
    private static Path folder;

    private static StoredTables tables;
    private static Engine engine;
    private static SegmentNode runner;

    private final ResultCache cache = new ResultCache(1 << 24);
    private final List<String> scanned = new ArrayList<>();

    @BeforeAll
    static void writeTables() throws IOException {
        tables = new StoredTables(folder);
        tables.write("large", 4, LARGE);
        tables.write("small", 4, 100);
        engine = new Engine(folder.resolve("spill"));
        runner = new FragmentRunner(tables.newCache(100));
    }

    @AfterAll
    static void stop() {
        engine.close();
    }

    @Test
    void aMovingWindowReadsOnlyTheSegmentsAtItsEdges() {
        fill(totals("large", 10, 350));

        assertThat(segmentsRead(totals("large", 10, 350), CACHED)).isEmpty();
        assertThat(segmentsRead(totals("large", 20, 360), CACHED)).containsExactly("large-0", "large-3");
    }

    @Test
    void anOverwriteOfPartOfASegmentIsNotAnsweredFromTheCache() {
        SegmentRef whole = tables.table("large").orElseThrow().segments().getFirst();
        tables.publish("changing", List.of(whole));
        fill(totals("changing", 0, 400));
        tables.publish("changing", List.of(new SegmentRef(
                whole.id(), whole.storageKey(), whole.chunk(), List.of(new Interval(0, 40)), 0, 99, LARGE, LARGE)));

        assertThat(segmentsRead(totals("changing", 0, 400), CACHED)).containsExactly("large-0");
    }

    @Test
    void aLongTableIsCachedOverSeveralQueries() {
        SegmentRef file = tables.table("large").orElseThrow().segments().getFirst();
        tables.publish("long", IntStream.range(0, CachedFragment.MAX_SEGMENTS_ADDED + 3)
                .mapToObj(id -> new SegmentRef(
                        "copy" + id, file.storageKey(), file.chunk(), file.visible(), 0, 99, LARGE, 1))
                .toList());
        fill(totals("long", 0, 400));

        assertThat(segmentsRead(totals("long", 0, 400), CACHED)).hasSize(3);
        assertThat(segmentsRead(totals("long", 0, 400), CACHED)).isEmpty();
    }

    @Test
    void eachContextKeyTurnsOffItsHalf() {
        Plan plan = totals("large", 0, 400);
        segmentsRead(plan, CACHED);
        segmentsRead(plan, new QueryOptions(0, true, false));
        assertThat(cache.size()).isZero();

        assertThat(segmentsRead(plan, new QueryOptions(0, false, true))).hasSize(4);
        assertThat(segmentsRead(plan, new QueryOptions(0, false, true))).hasSize(4);
        assertThat(segmentsRead(plan, QueryOptions.UNCACHED)).hasSize(4);
        assertThat(segmentsRead(plan, new QueryOptions(0, true, false))).isEmpty();
    }

    @Test
    void aSingleQuerySmallSegmentsAndManyGroupsAreLeftOut() {
        Plan scan = StoredTables.scan("large");
        Plan manyGroups = new Plan.Aggregate(scan, scan.columns().subList(0, 4), List.of(Aggregates.call("count")));

        segmentsRead(totals("large", 0, 400), CACHED);
        fill(totals("small", 0, 400));
        fill(manyGroups);

        assertThat(segmentsRead(manyGroups, CACHED)).hasSize(4);
        assertThat(cache.size()).isZero();
    }

    private static Plan totals(String table, long from, long to) {
        List<Expr> columns = StoredTables.scan(table).columns();
        Expr filter = Functions.and(List.of(
                Functions.call(">=", columns.getFirst(), Expr.of(from)),
                Functions.call("<", columns.getFirst(), Expr.of(to)),
                Functions.call(">", columns.get(2), Expr.of(1L))));
        return new Plan.Aggregate(
                new Plan.Scan(table, StoredTables.FIELDS, filter),
                List.of(columns.get(3)),
                List.of(Aggregates.call("count"), Aggregates.call("avg", columns.get(1))));
    }

    private void fill(Plan plan) {
        segmentsRead(plan, CACHED);
        segmentsRead(plan, CACHED);
    }

    /** Also checks the answer. */
    private List<String> segmentsRead(Plan plan, QueryOptions options) {
        scanned.clear();
        SegmentNode spy = (fragment, execution, consumer) -> {
            for (Plan.Scan scan : Plans.find(fragment.plan(), Plan.Scan.class)) {
                fragment.segments().get(scan.table()).forEach(segment -> scanned.add(segment.id()));
            }
            runner.run(fragment, execution, consumer);
        };
        assertThat(rows(plan, new CachingNode(spy, cache), options)).isEqualTo(rows(plan, runner, options));
        return scanned;
    }

    private static Set<List<Object>> rows(Plan plan, SegmentNode node, QueryOptions options) {
        try (Execution execution = engine.start()) {
            PlanExecutor executor =
                    (run, consumer) -> new LocalDispatcher(node).execute(run, tables, options, execution, consumer);
            return new HashSet<>(executor.rows(plan));
        }
    }
}
