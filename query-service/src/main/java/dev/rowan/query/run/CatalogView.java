package dev.rowan.query.run;

import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.table.PastTable;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.planner.rollup.RollupCatalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog at one revision. Queries share it for as long as nothing changes. */
public final class CatalogView implements RollupCatalog {
    private final CatalogHead head;
    private final Map<String, Versioned<TableSnapshot>> tables;
    private final Map<String, Versioned<Map<String, String>>> lookups;
    private final Function<PastTable, TableSnapshot> past;
    private final @Nullable QueryTails tails;

    CatalogView(
            CatalogHead head,
            Map<String, Versioned<TableSnapshot>> tables,
            Map<String, Versioned<Map<String, String>>> lookups,
            Function<PastTable, TableSnapshot> past) {
        this(head, tables, lookups, past, null);
    }

    private CatalogView(
            CatalogHead head,
            Map<String, Versioned<TableSnapshot>> tables,
            Map<String, Versioned<Map<String, String>>> lookups,
            Function<PastTable, TableSnapshot> past,
            @Nullable QueryTails tails) {
        this.past = past;
        this.tails = tails;
        this.head = head;
        this.tables = tables;
        this.lookups = lookups;
    }

    /** The same revision for one query, in which tables have their live rows too. */
    CatalogView with(QueryTails live) {
        return new CatalogView(head, tables, lookups, past, live);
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

    /** The streamed tables that this query has looked at. */
    public List<String> streamsRead() {
        return tails == null ? List.of() : tails.lookedAt();
    }

    @Override
    public List<String> tableNames() {
        Stream<String> onlyLive =
                streams().keySet().stream().filter(name -> !tables.containsKey(name) && snapshot(name).isPresent());
        return Stream.concat(tables.keySet().stream(), onlyLive).sorted(ValueOrder::compareStrings).toList();
    }

    @Override
    public Optional<TableSnapshot> existing(String name) {
        return snapshot(name).or(() -> PastTable.named(name).map(past).filter(TableSnapshot::exists));
    }

    /** The table, with its segments' schemas and details. */
    public Optional<TableSnapshot> snapshot(String name) {
        return tails != null && streams().containsKey(name)
                ? tails.snapshot(name)
                : Optional.ofNullable(tables.get(name)).flatMap(Versioned::get);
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
