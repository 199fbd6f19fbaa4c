package dev.rowan.query.run;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.table.PastTable;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.planner.rollup.RollupCatalog;
import dev.rowan.planner.rollup.RollupVersion;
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
    private final Caller caller;

    CatalogView(
            CatalogHead head,
            Map<String, Versioned<TableSnapshot>> tables,
            Map<String, Versioned<Map<String, String>>> lookups,
            Function<PastTable, TableSnapshot> past) {
        this(head, tables, lookups, past, null, Caller.SERVER);
    }

    private CatalogView(
            CatalogHead head,
            Map<String, Versioned<TableSnapshot>> tables,
            Map<String, Versioned<Map<String, String>>> lookups,
            Function<PastTable, TableSnapshot> past,
            @Nullable QueryTails tails,
            Caller caller) {
        this.caller = caller;
        this.past = past;
        this.tails = tails;
        this.head = head;
        this.tables = tables;
        this.lookups = lookups;
    }

    /** The same revision for one query, in which tables have their live rows too. */
    CatalogView with(QueryTails live) {
        return new CatalogView(head, tables, lookups, past, live, caller);
    }

    /** The same revision, in which only the tables and lookups that the reader may read are listed and found. */
    CatalogView guardedFor(Caller reader) {
        return reader.administers() ? this : new CatalogView(head, tables, lookups, past, tails, reader);
    }

    /** For the server's own reading, as of the views that answer for a table. */
    public CatalogView unguarded() {
        return caller.administers() ? this : new CatalogView(head, tables, lookups, past, tails, Caller.SERVER);
    }

    public Caller caller() {
        return caller;
    }

    /**
     * Every name in a query comes through here, also where its plan was cached for someone else. What the caller may
     * not read is not there, so no answer can depend on whether it exists.
     */
    @Override
    public Optional<Table> table(String name) {
        if (caller.administers()) {
            return RollupCatalog.super.table(name);
        }
        return shows(name) ? unguarded().table(name) : Optional.empty();
    }

    /** A rollup is worked out once for all callers, from its table and its lookups. */
    @Override
    public Optional<RollupVersion> rollup(String name) {
        if (caller.administers()) {
            return RollupCatalog.super.rollup(name);
        }
        return shows(name) ? unguarded().rollup(name) : Optional.empty();
    }

    @Override
    public void checkReadable(String name) {
        if (!caller.administers()) {
            caller.check(Right.READ, withoutTime(name));
        }
    }

    private boolean shows(String name) {
        if (caller.administers()) {
            return true;
        }
        String table = withoutTime(name);
        // Below a slash lie a rollup's stored parts, which hold more than the rollup shows.
        return !table.contains("/") && caller.mayRead(table);
    }

    private static String withoutTime(String name) {
        return PastTable.named(name).map(PastTable::table).orElse(name);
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
        return Stream.concat(tables.keySet().stream(), onlyLive)
                .filter(caller::mayRead)
                .sorted(ValueOrder::compareStrings)
                .toList();
    }

    @Override
    public Optional<TableSnapshot> existing(String name) {
        return snapshot(name)
                .or(() -> PastTable.named(name).filter(_ -> shows(name)).map(past).filter(TableSnapshot::exists));
    }

    /** The table, with its segments' schemas and details. */
    public Optional<TableSnapshot> snapshot(String name) {
        if (!shows(name)) {
            return Optional.empty();
        }
        return tails != null && streams().containsKey(name)
                ? tails.snapshot(name)
                : Optional.ofNullable(tables.get(name)).flatMap(Versioned::get);
    }

    @Override
    public List<String> lookupNames() {
        return lookups.keySet().stream().filter(caller::mayReadLookup).sorted(ValueOrder::compareStrings).toList();
    }

    @Override
    public Optional<Map<String, String>> lookup(String name) {
        return Optional.ofNullable(lookups.get(name)).filter(_ -> caller.mayReadLookup(name)).flatMap(Versioned::get);
    }

    Map<String, Versioned<TableSnapshot>> tables() {
        return tables;
    }

    Map<String, Versioned<Map<String, String>>> lookups() {
        return lookups;
    }
}
