package dev.rowan.fanout;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.UnionAll;
import dev.rowan.engine.operator.rows.Spool;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The calls that one plan makes to segment nodes. Closing it ends those that are still going. */
final class Exchange implements AutoCloseable {
    /** What a fragment's calls may hold between them is this share of the memory at which operators spill. */
    private static final int BUFFER_SHARE = 32;
    private static final Map<String, String> ROWS_LOST = Map.of("cause", "rowsLost");

    private final Cluster cluster;
    private final ExchangeCounters counters;
    private final Execution execution;
    private final long startNanos = System.nanoTime();
    private final Queue<NodeCall> calls = new ConcurrentLinkedQueue<>();
    private final Set<Plan> undivided = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    private final Set<Node> avoided = ConcurrentHashMap.newKeySet();
    private volatile long lastAnswerNanos = startNanos;

    Exchange(Cluster cluster, ExchangeCounters counters, Execution execution) {
        this.cluster = cluster;
        this.counters = counters;
        this.execution = execution;
    }

    /** Whether one node has all of a plan's segments. If so, it goes to one node from now on, also in a retry. */
    boolean keepWhole(Plan plan, Map<String, List<SegmentRef>> segments) {
        List<Node> nodes = cluster.liveNodes();
        boolean together = segments.size() == 1 && !nodes.isEmpty()
                && Placement.assign(segments.values().iterator().next(), nodes).size() == 1;
        if (together) {
            undivided.add(plan);
        }
        return together;
    }

    /**
     * Starts a fragment that scans one table. Read in order, the rows come node by node.
     *
     * <p>Once rows have left for the client, neither the plan nor the query can begin again. So what could be sent on
     * at once, and no other node could resume, is fetched to its end first: live rows, and a delegated plan's.
     */
    RowSource open(Fragment fragment, Execution attempt) {
        if (undivided.contains(fragment.plan())) {
            return completed(begin(fragment), fragment, attempt);
        }
        Map.Entry<String, List<SegmentRef>> table = tableOf(fragment);
        if (!ReceivedRows.canResume(fragment.plan()) || table.getValue().stream().noneMatch(SegmentRef::live)) {
            return rowsOf(begin(fragment));
        }
        Map<Boolean, List<SegmentRef>> live =
                table.getValue().stream().collect(Collectors.partitioningBy(SegmentRef::live));
        RowSource stored = rowsOf(begin(over(requireNonNull(live.get(false)), fragment)));
        return new UnionAll(
                List.of(stored, completed(begin(over(requireNonNull(live.get(true)), fragment)), fragment, attempt)));
    }

    private List<NodeCall> begin(Fragment fragment) {
        List<NodeCall> started = start(fragment, Set.of(), null);
        calls.addAll(started);
        return started;
    }

    private RowSource completed(List<NodeCall> started, Fragment fragment, Execution attempt) {
        if (started.stream().allMatch(NodeCall::fitsItsBuffer)) {
            return rowsOf(started);
        }
        // One worker for each call keeps its rows in order.
        return new Spool(rowsOf(started, started.size()), fragment.plan().types(), attempt);
    }

    private RowSource rowsOf(List<NodeCall> started) {
        // With fewer nodes than cores, several workers take batches from each.
        return rowsOf(started, started.isEmpty() ? 0 : Math.max(started.size(), execution.engine().parallelism()));
    }

    private static RowSource rowsOf(List<NodeCall> started, int morsels) {
        return RowSource.of(morsels, false, consumer -> {
            Scratch scratch = new Scratch();
            return morsel -> {
                NodeCall call = started.get(morsel % started.size());
                for (Batch batch = call.take(); batch != null; batch = call.take()) {
                    scratch.reset();
                    if (!consumer.accept(Batch.of(batch.columns(), batch.size(), scratch))) {
                        return false;
                    }
                }
                return true;
            };
        });
    }

    /** Sends the work of a call that failed to the nodes that have not. */
    List<NodeCall> retry(Fragment fragment, Set<Node> lost, RowanException failure) {
        counters.retried();
        return start(fragment, lost, failure);
    }

    /** The one node that is to repeat a share, as only that gives its rows in the same order. */
    Node substitute(Fragment share, Set<Node> lost, RowanException failure) {
        counters.retried();
        return oneFor(share, candidates(lost, failure));
    }

    /** Keeps the plan from a node that was lost after its rows had been used. */
    void avoid(Node node) {
        avoided.add(node);
    }

    /** The failure of a plan that has to begin again, as it has used part of a result whose rest is not to be had. */
    static RowanException rowsLost(String why) {
        return new RowanException(Category.SERVICE_UNAVAILABLE, why, ROWS_LOST, null);
    }

    static boolean hasLostRows(RowanException failure) {
        return failure.context().equals(ROWS_LOST);
    }

    private static Map.Entry<String, List<SegmentRef>> tableOf(Fragment fragment) {
        return fragment.segments().entrySet().iterator().next();
    }

    private static Fragment over(List<SegmentRef> segments, Fragment whole) {
        return new Fragment(whole.plan(), Map.of(tableOf(whole).getKey(), segments), whole.inputs(), whole.options());
    }

    /** Files have no placement, so any one node reads them all. */
    private static Node oneFor(Fragment fragment, List<Node> nodes) {
        List<SegmentRef> segments = tableOf(fragment).getValue();
        return segments.isEmpty()
                ? nodes.get(ThreadLocalRandom.current().nextInt(nodes.size()))
                : Placement.oneFor(segments, nodes);
    }

    private List<NodeCall> start(Fragment fragment, Set<Node> lost, @Nullable RowanException failure) {
        Map.Entry<String, List<SegmentRef>> table = tableOf(fragment);
        boolean external = table.getKey().startsWith(Plan.Scan.EXTERNAL);
        if (!external && table.getValue().isEmpty()) {
            return List.of();
        }
        List<Node> nodes = candidates(lost, failure);
        Map<Node, List<SegmentRef>> shares = external || undivided.contains(fragment.plan())
                ? Map.of(oneFor(fragment, nodes), table.getValue())
                : Placement.assign(table.getValue(), nodes);
        long bufferBytes = execution.engine().memory().spillThreshold() / BUFFER_SHARE / shares.size();
        List<NodeCall> started = new ArrayList<>();
        shares.forEach((node, segments) ->
                started.add(NodeCall.start(this, node, over(segments, fragment), lost, bufferBytes)));
        return started;
    }

    private List<Node> candidates(Set<Node> lost, @Nullable RowanException failure) {
        Predicate<Node> usable = node -> !lost.contains(node) && !avoided.contains(node);
        List<Node> nodes = cluster.liveNodes().stream().filter(usable).toList();
        if (nodes.isEmpty()) {
            nodes = cluster.refreshedNodes().stream().filter(usable).toList();
        }
        if (nodes.isEmpty()) {
            String message = "No segment node is available" + (failure == null ? "" : ". " + failure.getMessage());
            throw new RowanException(Category.SERVICE_UNAVAILABLE, message, Map.of(), failure);
        }
        return nodes;
    }

    /** Runs on the node, which is given only the time that is left. */
    void call(Node node, Fragment fragment, BatchConsumer consumer) {
        QueryOptions options = fragment.options();
        if (options.timeoutMillis() > 0) {
            long spentMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
            options = options.withTimeout(Math.max(1, options.timeoutMillis() - spentMillis));
        }
        Fragment timed = new Fragment(fragment.plan(), fragment.segments(), fragment.inputs(), options);
        cluster.connect(node).run(timed, execution, consumer);
        lastAnswerNanos = System.nanoTime();
    }

    boolean isLive(Node node) {
        return cluster.liveNodes().contains(node);
    }

    Execution execution() {
        return execution;
    }

    long nanosSinceLastAnswer() {
        return System.nanoTime() - lastAnswerNanos;
    }

    /** Ends the calls made so far, whose rows nobody will read any more. */
    void stopCalls() {
        for (NodeCall call = calls.poll(); call != null; call = calls.poll()) {
            call.stop();
        }
    }

    @Override
    public void close() {
        stopCalls();
    }
}
