package dev.rowan.fanout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.node.Node;
import dev.rowan.engine.table.SegmentRef;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlacementTest {
    private final List<SegmentRef> segments = FakeCluster.segments(4000);
    private final List<Node> nodes = Stream.of("n1", "n2", "n3", "n4").map(FakeCluster::node).toList();

    @Test
    void segmentsSpreadEvenly() {
        assertThat(Placement.assign(segments, nodes).values())
                .hasSize(4)
                .allSatisfy(share -> assertThat(share).hasSizeBetween(900, 1100));
    }

    @Test
    void aLostNodesSegmentsGoToTheirSecondReplicaAndNoOthersMove() {
        Node lost = nodes.getFirst();

        Placement.assign(segments, nodes.subList(1, 4)).forEach((node, share) -> {
            for (SegmentRef segment : share) {
                List<Node> replicas = Placement.replicas(segment, nodes);
                assertThat(node).isEqualTo(replicas.get(replicas.getFirst().equals(lost) ? 1 : 0));
            }
        });
    }
}
