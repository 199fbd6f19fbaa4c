package dev.rowan.fanout;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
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
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The calls that one plan makes to segment nodes. Closing it ends those that are still going. */
final class Exchange implements AutoCloseable {
    /** What a fragment's calls may hold between them is this share of the memory at which operators spill. */
    private static final int BUFFER_SHARE = 32;

    private final Cluster cluster;
    private final ExchangeCounters counters;
    private final Execution execution;
    private final long startNanos = System.nanoTime();
    private final Queue<NodeCall> calls = new ConcurrentLinkedQueue<>();
    private final Set<Plan> undivided = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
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

    /** Starts a fragment that scans one table. Read in order, the rows come node by node. */
    RowSource open(Fragment fragment) {
        List<NodeCall> started = start(fragment, Set.of(), null);
        calls.addAll(started);
        // With fewer nodes than cores, several workers take batches from each.
        int morsels = started.isEmpty() ? 0 : Math.max(started.size(), execution.engine().parallelism());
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

    private List<NodeCall> start(Fragment fragment, Set<Node> lost, @Nullable RowanException failure) {
        Map.Entry<String, List<SegmentRef>> table = fragment.segments().entrySet().iterator().next();
        if (table.getKey().startsWith(Plan.Scan.EXTERNAL)) {
            // Files have no placement, so any one node reads them all.
            List<Node> readers = candidates(lost, failure);
            Node reader = readers.get(ThreadLocalRandom.current().nextInt(readers.size()));
            long bufferBytes = execution.engine().memory().spillThreshold() / BUFFER_SHARE;
            return List.of(NodeCall.start(this, reader, fragment, lost, bufferBytes));
        }
        if (table.getValue().isEmpty()) {
            return List.of();
        }
        List<Node> nodes = candidates(lost, failure);
        Map<Node, List<SegmentRef>> shares = undivided.contains(fragment.plan())
                ? Map.of(Placement.oneFor(table.getValue(), nodes), table.getValue())
                : Placement.assign(table.getValue(), nodes);
        long bufferBytes = execution.engine().memory().spillThreshold() / BUFFER_SHARE / shares.size();
        List<NodeCall> started = new ArrayList<>();
        shares.forEach((node, segments) -> {
            Fragment share = new Fragment(
                    fragment.plan(), Map.of(table.getKey(), segments), fragment.inputs(), fragment.options());
            started.add(NodeCall.start(this, node, share, lost, bufferBytes));
        });
        return started;
    }

    private List<Node> candidates(Set<Node> lost, @Nullable RowanException failure) {
        List<Node> nodes = new ArrayList<>(cluster.liveNodes());
        nodes.removeAll(lost);
        if (nodes.isEmpty()) {
            nodes.addAll(cluster.refreshedNodes());
            nodes.removeAll(lost);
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
