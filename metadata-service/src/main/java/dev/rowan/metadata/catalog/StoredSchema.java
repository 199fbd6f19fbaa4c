package dev.rowan.metadata.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.UUID;

/** A segment schema, stored once under the hash of its JSON. */
@Entity
class StoredSchema {
    @Id
    String id;

    String json;

    StoredSchema() {}

    StoredSchema(SegmentSchema schema) {
        this.json = Columns.toJson(schema);
        this.id = UUID.nameUUIDFromBytes(json.getBytes(UTF_8)).toString();
    }

    SegmentSchema toSchema() {
        return Columns.fromJson(json, SegmentSchema.class);
    }
}
