package dev.rowan.segments.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.fanout.Cluster;
import dev.rowan.fanout.ClusterDispatcher;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.fanout.ExchangeCounters;
import dev.rowan.fanout.LocalDispatcher;
import dev.rowan.fanout.wire.FragmentCodec;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.optimize.PlanPrinter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plan gives the same rows as it was written, optimized, and optimized and spread over nodes. */
class PlanAgreementTest {
    private static final int PLANS = 1500;

    @TempDir
    private Path folder;

    private StoredTables tables;
    private Engine engine;
    private SegmentNode node;

    @BeforeEach
    void writeTables() throws IOException {
        tables = new StoredTables(folder);
        tables.write("a", 5, 6);
        List<SegmentRef> small = tables.write("b", 2, 5);
        // Only estimates read the row count, and this one makes joins change sides.
        tables.publish("b", small.stream()
                .map(s -> new SegmentRef(
                        s.id(), s.storageKey(), s.chunk(), s.visible(), s.minTime(), s.maxTime(), 1_000_000, s.bytes()))
                .toList());
        engine = new Engine(folder.resolve("spill"));
        node = new FragmentRunner(tables.newCache(100));
    }

    @AfterEach
    void stop() {
        engine.close();
    }

    @Test
    void randomPlansAgree() {
        PlanExecutor cached = on(new LocalDispatcher(new CachingNode(node, new ResultCache(1 << 24))));
        for (int seed = 0; seed < PLANS; seed++) {
            Plan plan = new RandomPlans(new Random(seed), tables.tableNames()).plan(1 + seed % 5);
            assertAgreement(plan, on(cluster(1 + seed % 3)), cached, cached, cached);
        }
    }

    @Test
    void distinctValuesOfAMultiValueStringDoNotRepeatRowsForOtherCalls() {
        Plan scan = StoredTables.scan("a");
        Expr number = scan.columns().get(1);
        Expr tags = scan.columns().getLast();
        AggregateCall distinctTags = Aggregates.call("count", tags).asDistinct();
        List<AggregateCall> calls = List.of(
                Aggregates.call("count"),
                distinctTags,
                distinctTags.withFilter(Functions.call("==", number, Expr.of(1L))),
                Aggregates.call("avg", number));

        assertAgreement(new Plan.Aggregate(scan, List.of(scan.columns().get(3)), calls), on(cluster(2)));
        assertAgreement(new Plan.Aggregate(scan, List.of(), List.of(distinctTags)), on(cluster(2)));
    }

    @Test
    void aScanOfMoreSegmentsThanMayBeOpenReadsThemAllInOrder() {
        SegmentCache tiny = tables.newCache(2);
        Plan scan = StoredTables.scan("a");

        assertThat(on(new LocalDispatcher(new FragmentRunner(tiny))).rows(scan))
                .isEqualTo(on(new LocalDispatcher(node)).rows(scan));
        assertThat(tiny.size()).isLessThanOrEqualTo(2);
    }

    private void assertAgreement(Plan plan, PlanExecutor... others) {
        PlanExecutor local = on(new LocalDispatcher(node));
        Plan optimized = Optimizer.optimize(plan, tables);
        String shown = PlanPrinter.print(plan) + "optimized to\n" + PlanPrinter.print(optimized);
        Map<List<Object>, Long> expected = counted(local.rows(NaiveAggregation.replaceAll(plan, local)));

        assertThat(optimized.types()).as(shown).isEqualTo(plan.types());
        assertThat(counted(local.rows(optimized))).as(shown).isEqualTo(expected);
        for (PlanExecutor other : others) {
            assertThat(counted(other.rows(optimized))).as("elsewhere: " + shown).isEqualTo(expected);
        }
    }

    private static Map<List<Object>, Long> counted(List<List<Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private PlanExecutor on(Dispatcher dispatcher) {
        return (plan, consumer) -> {
            try (Execution execution = engine.start()) {
                dispatcher.execute(plan, tables, new QueryOptions(0, true, true), execution, consumer);
            }
        };
    }

    private Dispatcher cluster(int size) {
        List<Node> nodes = IntStream.range(0, size)
                .mapToObj(number -> new Node("node" + number, Set.of(Role.SEGMENT), "", 0, 0))
                .toList();
        return new ClusterDispatcher(new EncodingCluster(nodes, node), new ExchangeCounters());
    }

    private record EncodingCluster(List<Node> liveNodes, SegmentNode runner) implements Cluster {
        @Override
        public List<Node> refreshedNodes() {
            return liveNodes;
        }

        @Override
        public SegmentNode connect(Node node) {
            return (fragment, execution, consumer) -> {
                try (Execution own = execution.engine().start()) {
                    runner.run(FragmentCodec.decode(FragmentCodec.encode(fragment)), own,
                            batch -> consumer.accept(batch.copy()));
                }
            };
        }
    }
}
