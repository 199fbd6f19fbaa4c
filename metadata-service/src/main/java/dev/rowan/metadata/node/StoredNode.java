package dev.rowan.metadata.node;

import dev.rowan.contracts.node.Node;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class StoredNode {
    @Id
    String id;

    String json;
    long seenAt;

    StoredNode() {}

    StoredNode(Node node, long seenAt) {
        this.id = node.id();
        this.json = Columns.toJson(node);
        this.seenAt = seenAt;
    }

    Node toNode() {
        return Columns.fromJson(json, Node.class);
    }
}
