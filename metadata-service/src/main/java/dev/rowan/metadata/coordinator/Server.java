package dev.rowan.metadata.coordinator;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;

/** A segment node, as Druid describes a historical. */
record Server(String name, String host, long maxSize, String type, String tier, int priority) {
    static Server of(Node node) {
        return new Server(node.hostAndPort(), node.hostAndPort(), 0, Role.SEGMENT.druidName(), DataSource.TIER, 0);
    }
}
