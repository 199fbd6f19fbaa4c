package dev.rowan.fanout;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.scan.SegmentNode;
import java.util.List;

/** The segment nodes that a query service can call. */
public interface Cluster {
    /** In a fixed order. It may be a few seconds old, and costs nothing to ask. */
    List<Node> liveNodes();

    /** Like {@link #liveNodes}, but asks the registry, for when the known nodes have run out. */
    List<Node> refreshedNodes();

    /** Its batches are on the heap, and the consumer may keep them. */
    SegmentNode connect(Node node);
}
