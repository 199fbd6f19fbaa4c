package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.event.Event;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.database.Write;
import dev.rowan.metadata.lookup.StoredLookupStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;

/** Tables as chains of versions. A table's version is the catalog's revision at its commit. */
@RestController
public class VersionedCatalog implements CatalogApi {
    private final Database database;
    private final TableHeads heads;
    private final SegmentEntries entries;
    private final StoredSchemas schemas;
    private final StoredLookupStore lookups;

    VersionedCatalog(
            Database database,
            TableHeads heads,
            SegmentEntries entries,
            StoredSchemas schemas,
            StoredLookupStore lookups) {
        this.database = database;
        this.heads = heads;
        this.entries = entries;
        this.schemas = schemas;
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
        for (TableHead head : heads.findAll()) {
            if (head.hasSegments) {
                tables.put(head.name, head.version);
            }
        }
        return new CatalogHead(revision, tables, lookups.revisionsInDefaultTier());
    }

    @Override
    public TableSnapshot table(String name, long version) {
        List<SegmentEntry> live = entries.at(name, version);
        Set<String> schemaIds = live.stream().map(entry -> entry.schemaId).collect(Collectors.toSet());
        return TableSnapshots.of(name, version, live, schemasById(schemaIds));
    }

    /** Applies the change as part of the write, or throws the reason why it may not. */
    public void commit(Write write, String idempotencyKey, TableChange change, @Nullable Grant lease) {
        Optional<TableHead> existing = heads.findById(change.table());
        TableHead head = existing.orElseGet(() -> new TableHead(change.table()));
        List<SegmentEntry> overlapping = change.replaced().isEmpty()
                ? List.of()
                : entries.liveWithin(
                        head.name, head.version, change.replaced().getFirst().start(),
                        change.replaced().getLast().end());
        CommitRules.Decision decision = CommitRules.decide(before(head, overlapping), change, lease);
        if (change.added().isEmpty() && decision.remaining().isEmpty()) {
            return;
        }

        long version = write.nextRevision();
        for (SegmentEntry entry : overlapping) {
            List<Interval> remaining = decision.remaining().get(entry.segmentId);
            if (remaining != null) {
                entry.removedVersion = version;
                if (!remaining.isEmpty()) {
                    write.insert(entry.narrowedTo(remaining, version));
                }
            }
        }
        Map<String, Integer> schemaUses = new HashMap<>(decision.schemaUses());
        Map<SegmentSchema, String> schemaIds = new HashMap<>();
        int position = 0;
        for (NewSegment added : change.added()) {
            String schemaId = schemaIds.computeIfAbsent(added.schema(), schema -> store(write, schema));
            schemaUses.merge(schemaId, 1, Integer::sum);
            write.insert(new SegmentEntry(head.name, added.segment(), schemaId, version)
                    .from(version, position++, write.now()));
        }
        head.advance(version, schemaUses);
        if (existing.isEmpty()) {
            write.insert(head);
        }
        write.insert(new TableCommit(version, idempotencyKey, write.now(), change));
        write.announce(new Event.TableChanged(head.name, version));
    }

    private CommitRules.Before before(TableHead head, List<SegmentEntry> overlapping) {
        Map<String, Integer> uses = head.schemaUses();
        List<CommitRules.Live> live = overlapping.stream()
                .map(entry -> new CommitRules.Live(entry.toRef(), entry.originVersion, entry.schemaId))
                .toList();
        return new CommitRules.Before(live, uses, schemasById(uses.keySet()));
    }

    private String store(Write write, SegmentSchema schema) {
        StoredSchema stored = new StoredSchema(schema);
        if (schemas.findById(stored.id).isEmpty()) {
            write.insert(stored);
        }
        return stored.id;
    }

    private Map<String, SegmentSchema> schemasById(Set<String> ids) {
        Map<String, SegmentSchema> byId = new HashMap<>();
        ids.forEach(id -> byId.put(id, schemas.findById(id).orElseThrow().toSchema()));
        return byId;
    }
}
