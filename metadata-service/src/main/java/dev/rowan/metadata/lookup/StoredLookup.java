package dev.rowan.metadata.lookup;

import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

@Entity
class StoredLookup {
    @Id
    String id;

    String tier;
    String name;
    String version;
    long revision;
    String entries;

    StoredLookup() {}

    StoredLookup(Lookup lookup, long revision) {
        this.id = idOf(lookup.tier(), lookup.name());
        this.tier = lookup.tier();
        this.name = lookup.name();
        this.version = lookup.version();
        this.revision = revision;
        this.entries = Columns.toJson(lookup.entries());
    }

    static String idOf(String tier, String name) {
        return Columns.toJson(List.of(tier, name));
    }

    Lookup toLookup() {
        return new Lookup(tier, name, version, JsonMapper.shared().readerForMapOf(String.class).readValue(entries));
    }
}
