package dev.rowan.query.run;

import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.planner.rollup.RollupCatalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The catalog at one revision. Queries share it for as long as nothing changes. */
public final class CatalogView implements RollupCatalog {
    private final CatalogHead head;
    private final Map<String, Versioned<TableSnapshot>> tables;
    private final Map<String, Versioned<Map<String, String>>> lookups;

    CatalogView(
            CatalogHead head,
            Map<String, Versioned<TableSnapshot>> tables,
            Map<String, Versioned<Map<String, String>>> lookups) {
        this.head = head;
        this.tables = tables;
        this.lookups = lookups;
    }

    public long revision() {
        return head.revision();
    }

    /** The source of each view. */
    public Map<String, String> views() {
        return head.views();
    }

    /** Where each streamed table's version ends. */
    public Map<String, List<StreamPosition>> streams() {
        return head.streams();
    }

    @Override
    public List<String> tableNames() {
        return tables.keySet().stream().sorted(ValueOrder::compareStrings).toList();
    }

    @Override
    public Optional<TableSnapshot> existing(String name) {
        return snapshot(name);
    }

    /** The table, with its segments' schemas and details. */
    public Optional<TableSnapshot> snapshot(String name) {
        return Optional.ofNullable(tables.get(name)).flatMap(Versioned::get);
    }

    @Override
    public List<String> lookupNames() {
        return lookups.keySet().stream().sorted(ValueOrder::compareStrings).toList();
    }

    @Override
    public Optional<Map<String, String>> lookup(String name) {
        return Optional.ofNullable(lookups.get(name)).flatMap(Versioned::get);
    }

    Map<String, Versioned<TableSnapshot>> tables() {
        return tables;
    }

    Map<String, Versioned<Map<String, String>>> lookups() {
        return lookups;
    }
}
