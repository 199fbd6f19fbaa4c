package dev.rowan.metadata.catalog;

import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The newest version of a table. */
@Entity
class TableHead {
    @Id
    String name;

    long version;
    /** How many live segments have each schema, so that a commit checks types without reading the segments. */
    String schemaUses;

    boolean hasSegments;

    TableHead() {}

    TableHead(String name) {
        this.name = name;
        this.schemaUses = "{}";
    }

    Map<String, Integer> schemaUses() {
        Map<String, Integer> uses = new HashMap<>();
        Columns.fromJson(schemaUses, JsonNode.class).forEachEntry((id, count) -> uses.put(id, count.asInt()));
        return uses;
    }

    void advance(long newVersion, Map<String, Integer> uses) {
        version = newVersion;
        schemaUses = Columns.toJson(uses);
        hasSegments = !uses.isEmpty();
    }
}
