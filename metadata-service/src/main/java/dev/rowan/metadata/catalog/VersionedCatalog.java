package dev.rowan.metadata.catalog;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.CatalogFeed;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.SchemaUse;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableDelta;
import dev.rowan.contracts.catalog.TableFile;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableState;
import dev.rowan.engine.error.RowanException;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.lookup.StoredLookupStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.RestController;

/** Serves tables as chains of versions. It reads outside any transaction: what a version holds never changes. */
@RestController
class VersionedCatalog implements CatalogFeed {
    private final Database database;
    private final Versions versions;
    private final Entries entries;
    private final Documents documents;
    private final StoredLookupStore lookups;

    VersionedCatalog(
            Database database, Versions versions, Entries entries, Documents documents, StoredLookupStore lookups) {
        this.database = database;
        this.versions = versions;
        this.entries = entries;
        this.documents = documents;
        this.lookups = lookups;
    }

    @Override
    public long revision() {
        return database.revision();
    }

    @Override
    public CatalogHead head() {
        // The revision is read first: what follows may be newer than it says, but never older.
        long revision = database.revision();
        Map<String, Long> tables = new HashMap<>();
        Map<String, String> views = new HashMap<>();
        Map<String, List<StreamPosition>> streams = new HashMap<>();
        for (Versions.Head head : versions.heads()) {
            if (head.present()) {
                tables.put(head.name(), head.version());
            }
            if (head.source() != null) {
                views.put(head.name(), head.source());
            }
            if (!head.positions().isEmpty()) {
                streams.put(head.name(), head.positions());
            }
        }
        return new CatalogHead(revision, tables, lookups.revisionsInDefaultTier(), views, streams);
    }

    @Override
    public TableDelta changes(String name, long from, long to) {
        Version target = versions.at(name, to);
        TableDelta delta = delta(name, from == 0 ? Version.NONE : versions.at(name, from), target);
        // Asked last, because garbage collection may have taken entries while they were being read.
        long keptFrom = versions.keptFrom(name);
        if (target.number() < keptFrom) {
            throw RowanException.invalid("Table [%s] is no longer kept as it was at version %d", name, to);
        }
        return from != 0 && from < keptFrom ? changes(name, 0, to) : delta;
    }

    private TableDelta delta(String name, Version base, Version target) {
        long older = Math.min(base.number(), target.number());
        long newer = Math.max(base.number(), target.number());
        List<Entry> differing = new ArrayList<>();
        if (older == 0) {
            differing.addAll(entries.at(name, newer));
        } else if (older < newer) {
            entries.begun(name, older, newer).stream().filter(entry -> entry.in(newer)).forEach(differing::add);
            entries.ended(name, older, newer).stream().filter(entry -> entry.in(older)).forEach(differing::add);
        }
        Map<Boolean, List<TableFile>> inTarget = differing.stream().collect(Collectors.partitioningBy(
                entry -> entry.in(target.number()), Collectors.mapping(Entry::file, Collectors.toList())));

        Set<String> known = base.state().uses().stream().map(SchemaUse::schema).collect(Collectors.toSet());
        Map<String, SegmentSchema> schemas = target.state().uses().stream()
                .map(SchemaUse::schema)
                .filter(id -> !known.contains(id))
                .collect(Collectors.toMap(id -> id, id -> documents.get(id, SegmentSchema.class)));
        boolean sameProperties = Objects.equals(base.state().properties(), target.state().properties());
        TableState state = target.state().resolve(documents);
        return new TableDelta(
                base.number(), target.number(), requireNonNull(inTarget.get(false)), requireNonNull(inTarget.get(true)),
                target.state().uses(), schemas, sameProperties ? state.with(TableProperties.NONE) : state,
                sameProperties);
    }
}
