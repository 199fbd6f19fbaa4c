package dev.rowan.query.run;

import dev.rowan.contracts.node.Node;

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
