package dev.rowan.benchmarks.fanout;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.PlanRunner;
import dev.rowan.fanout.Cluster;
import dev.rowan.fanout.ExchangeCounters;
import dev.rowan.fanout.wire.FragmentCodec;
import dev.rowan.fanout.wire.ResultFrames;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Segment nodes in this process, each of which works its answer out once and then sends the same bytes again. */
final class ReplayedCluster implements Cluster {
    private final List<Node> nodes;
    private final GeneratedTable table;
    private final ExchangeCounters counters;
    private final Map<Node, byte[]> answers = new ConcurrentHashMap<>();

    ReplayedCluster(int size, GeneratedTable table, ExchangeCounters counters) {
        this.nodes = IntStream.range(0, size)
                .mapToObj(number -> new Node("node" + number, Set.of(Role.SEGMENT), "", 0, 0))
                .toList();
        this.table = table;
        this.counters = counters;
    }

    @Override
    public List<Node> liveNodes() {
        return nodes;
    }

    @Override
    public List<Node> refreshedNodes() {
        return nodes;
    }

    @Override
    public SegmentNode connect(Node node) {
        return (fragment, execution, consumer) -> {
            counters.sent(FragmentCodec.encode(fragment).length);
            try {
                if (!answers.containsKey(node)) {
                    answers.put(node, answer(fragment, execution));
                }
                InputStream frames = new ByteArrayInputStream(requireNonNull(answers.get(node)));
                ResultFrames.read(frames, fragment.plan().types(), consumer, counters::received);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    /** One at a time, because all the nodes share one process's memory here. */
    private synchronized byte[] answer(Fragment fragment, Execution execution) throws IOException {
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        try (Execution own = execution.engine().start()) {
            RowSource rows = new PlanRunner(own, table.inputsOf(fragment)).open(fragment.plan());
            own.stream(rows, ResultFrames.rowWriter(fragment.plan().types(), frames));
        }
        ResultFrames.writeEnd(frames);
        return frames.toByteArray();
    }
}
