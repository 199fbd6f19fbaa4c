package dev.rowan.query.run;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.fanout.Cluster;
import dev.rowan.fanout.wire.HttpSegmentNodes;
import dev.rowan.service.LiveNodes;
import java.util.List;

/** The segment nodes in the registry, reached over HTTP. */
record HttpCluster(LiveNodes nodes, HttpSegmentNodes clients) implements Cluster, AutoCloseable {
    @Override
    public List<Node> liveNodes() {
        return nodes.withRole(Role.SEGMENT);
    }

    @Override
    public List<Node> refreshedNodes() {
        nodes.refresh();
        return liveNodes();
    }

    @Override
    public SegmentNode connect(Node node) {
        return clients.at(node);
    }

    @Override
    public void close() {
        clients.close();
    }
}
