package dev.rowan.segments.ingest;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.PastTable;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.planner.rollup.RollupCatalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The tables as they were at one revision, and each lookup as it was when it was first asked for. */
public final class PinnedCatalog implements RollupCatalog {
    private final CatalogApi catalog;
    private final Function<String, Optional<Map<String, String>>> lookups;
    private final long revision;
    private final Map<String, TableSnapshot> tables = new ConcurrentHashMap<>();
    private final Map<String, Optional<Map<String, String>>> entries = new ConcurrentHashMap<>();

    /** @param leased the snapshot of the task's lease, whose rows are exactly those that it replaces */
    public PinnedCatalog(
            CatalogApi catalog, Function<String, Optional<Map<String, String>>> lookups, OptionalLong leased) {
        this.catalog = catalog;
        this.lookups = lookups;
        revision = leased.orElseGet(catalog::revision);
    }

    @Override
    public List<String> tableNames() {
        return catalog.head().tables().entrySet().stream()
                .filter(head -> head.getValue() <= revision || table(head.getKey()).isPresent())
                .map(Map.Entry::getKey)
                .sorted(ValueOrder::compareStrings)
                .toList();
    }

    @Override
    public Optional<TableSnapshot> existing(String name) {
        return name.startsWith(Plan.Scan.EXTERNAL)
                ? Optional.empty()
                : Optional.of(snapshot(name)).filter(TableSnapshot::exists);
    }

    /** Empty where there is no such table. */
    public TableSnapshot snapshot(String name) {
        return tables.computeIfAbsent(name, _ -> PastTable.named(name)
                .map(past -> catalog.table(past, revision))
                .orElseGet(() -> catalog.table(name, revision)));
    }

    public long revision() {
        return revision;
    }

    @Override
    public List<String> lookupNames() {
        return catalog.head().lookups().keySet().stream().sorted(ValueOrder::compareStrings).toList();
    }

    @Override
    public Optional<Map<String, String>> lookup(String name) {
        return entries.computeIfAbsent(name, lookups);
    }
}
