package dev.rowan.fanout;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.operator.PlanInputs;
import dev.rowan.engine.operator.PlanRunner;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Nodes in this process over one table, whose segments' rows count up from their first time. */
final class FakeCluster implements Cluster, Catalog {
    static final Plan.Scan SCAN = new Plan.Scan("t", List.of(Field.TIME), Expr.Literal.TRUE);

    final List<Node> live = new CopyOnWriteArrayList<>();
    final List<Node> joinedLately = new ArrayList<>();
    /** What a node does in place of answering, by its id. */
    final Map<String, SegmentNode> faults = new ConcurrentHashMap<>();
    final List<Fragment> received = new CopyOnWriteArrayList<>();

    private final Table table;

    FakeCluster(List<SegmentRef> segments, String... nodeIds) {
        table = new Table("t", 1, SCAN.fields(), Set.of(), segments);
        Arrays.stream(nodeIds).map(FakeCluster::node).forEach(live::add);
    }

    static Node node(String id) {
        return new Node(id, Set.of(Role.SEGMENT), "", 0, 0);
    }

    static SegmentRef segment(long minTime, long maxTime) {
        Interval chunk = new Interval(minTime, maxTime + 1);
        return new SegmentRef(minTime + "-" + maxTime, "", chunk, List.of(chunk), minTime, maxTime, 1, 1);
    }

    static List<SegmentRef> segments(int count) {
        return IntStream.range(0, count).mapToObj(time -> segment(time, time)).toList();
    }

    static void answer(Fragment fragment, Execution execution, BatchConsumer consumer) {
        Plan plan = withRows(fragment.plan(), fragment.segments().get("t"));
        PlanInputs inputs = new PlanInputs() {
            @Override
            public List<SegmentSlice> segments(Plan.Scan scan) {
                return List.of();
            }

            @Override
            public RowSource input(Plan.Input input) {
                return RowSource.of(fragment.inputs().get(input.name()));
            }
        };
        execution.stream(new PlanRunner(execution, inputs).open(plan), consumer);
    }

    private static Plan withRows(Plan plan, List<SegmentRef> segments) {
        return plan instanceof Plan.Scan
                ? new Plan.Values(plan.types(), segments.stream()
                        .flatMapToLong(ref -> LongStream.range(ref.minTime(), ref.minTime() + ref.rows()))
                        .mapToObj(List::<Object>of)
                        .toList())
                : Plans.replaceInputs(plan, input -> withRows(input, segments));
    }

    @Override
    public List<Node> liveNodes() {
        return live;
    }

    @Override
    public List<Node> refreshedNodes() {
        return Stream.concat(live.stream(), joinedLately.stream()).toList();
    }

    @Override
    public SegmentNode connect(Node node) {
        return (fragment, execution, consumer) -> {
            received.add(fragment);
            faults.getOrDefault(node.id(), FakeCluster::answer)
                    .run(fragment, execution, batch -> consumer.accept(batch.copy()));
        };
    }

    @Override
    public List<String> tableNames() {
        return List.of(table.name());
    }

    @Override
    public Optional<Table> table(String name) {
        return Optional.of(table);
    }
}
