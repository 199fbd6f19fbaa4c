package dev.rowan.segments.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.IdChange;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.catalog.TableState;
import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.segments.rewrite.StoredRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Applies every change that it is given. A revision is also its time, in seconds since 1970. */
public final class MemoryCatalog implements CatalogApi, LookupStore {
    private final Map<String, NavigableMap<Long, State>> tables = new TreeMap<>();
    private long revision = 1;

    private record Stored(SegmentRef segment, SegmentSchema schema, long origin, ChangeKind kind, long committedAt) {}

    private record State(List<Stored> segments, List<Stored> ids, TableProperties properties) {}

    public synchronized void apply(TableChange change) {
        if (!change.touchesRows() && change.ids().equals(IdChange.NONE)) {
            return;
        }
        State old = stateAt(change.table(), revision++);
        List<NewSegment> ids = change.ids().added().stream().map(file -> new NewSegment(file, null)).toList();
        tables.computeIfAbsent(change.table(), _ -> new TreeMap<>()).put(revision, new State(
                after(old.segments(), change.removed(), change.added(), change),
                after(old.ids(), change.ids().removed(), ids, change),
                change.properties().equals(TableProperties.NONE) ? old.properties() : change.properties()));
    }

    private List<Stored> after(List<Stored> before, List<String> removed, List<NewSegment> added, TableChange change) {
        assertThat(before.stream().map(stored -> stored.segment().id()).toList()).containsAll(removed);
        List<Stored> after = new ArrayList<>();
        for (Stored old : before) {
            List<Interval> replaced = old.origin() > change.readAt() ? List.of() : change.replaced();
            if (!removed.contains(old.segment().id())) {
                StoredRows.without(old.segment(), replaced).ifPresent(
                        rest -> after.add(new Stored(rest, old.schema(), old.origin(), old.kind(), old.committedAt())));
            }
        }
        added.forEach(file -> after.add(
                new Stored(file.segment(), file.schema(), revision, change.kind(), System.currentTimeMillis())));
        after.sort(Comparator.comparingLong(stored -> stored.segment().minTime()));
        return after;
    }

    private State stateAt(String name, long version) {
        Map.Entry<Long, State> found = tables.getOrDefault(name, new TreeMap<>()).floorEntry(version);
        return found == null ? new State(List.of(), List.of(), TableProperties.NONE) : found.getValue();
    }

    @Override
    public synchronized long revision() {
        return revision;
    }

    @Override
    public synchronized CatalogHead head() {
        return new CatalogHead(revision, Maps.transformValues(tables, NavigableMap::lastKey), Map.of());
    }

    @Override
    public long versionAt(String table, long time) {
        return time / 1000;
    }

    @Override
    public synchronized TableSnapshot table(String name, long version) {
        State state = stateAt(name, version);
        List<SegmentSchema> schemas = state.segments().stream().map(Stored::schema).distinct().toList();
        Map<String, SegmentDetails> details = new HashMap<>();
        state.segments().forEach(stored -> details.put(stored.segment().id(), new SegmentDetails(
                schemas.indexOf(stored.schema()), stored.committedAt(), 0, stored.origin(), stored.kind(), null)));
        Table table = new Table(name, version, SegmentSchema.widestFields(schemas), Set.of(), refs(state.segments()));
        return new TableSnapshot(table, schemas, details, refs(state.ids()), TableState.EMPTY.with(state.properties()));
    }

    private static List<SegmentRef> refs(List<Stored> files) {
        return files.stream().map(Stored::segment).toList();
    }

    @Override
    public Map<String, List<String>> names() {
        return Map.of();
    }

    @Override
    public Optional<Lookup> find(String tier, String name) {
        return Optional.empty();
    }

    @Override
    public void put(List<Lookup> lookups) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean delete(String tier, String name) {
        return false;
    }
}
