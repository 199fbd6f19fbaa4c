package dev.rowan.fanout;

import dev.rowan.contracts.node.Node;

/** Nodes in this process over one table, whose segments each hold one row: the segment's first time. */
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
                ? new Plan.Values(plan.types(), segments.stream().map(s -> List.<Object>of(s.minTime())).toList())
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
            faults.getOrDefault(node.id(), FakeCluster::answer).run(fragment, execution, consumer);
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

    @Override
    public List<String> lookupNames() {
        return List.of();
    }

    @Override
    public Optional<Map<String, String>> lookup(String name) {
        return Optional.empty();
    }
}
