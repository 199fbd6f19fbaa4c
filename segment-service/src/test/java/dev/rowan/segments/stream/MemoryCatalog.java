package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.Advance;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.catalog.TableState;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** One table's versions in memory, with the two rules that streams rest on. */
final class MemoryCatalog implements CatalogApi, Commits {
    static final String TABLE = "events";

    /** Runs around each commit, as other processes may. */
    Runnable before = () -> {};
    Runnable after = () -> {};

    private final List<TableSnapshot> versions = new ArrayList<>(List.of(
            new TableSnapshot(new Table(TABLE, 0, List.of(Field.TIME), Set.of(), List.of()), List.of(), Map.of())));
    private final Map<String, Long> applied = new HashMap<>();

    @Override
    public long revision() {
        return versions.size() - 1L;
    }

    @Override
    public CatalogHead head() {
        return new CatalogHead(revision(), Map.of(TABLE, revision()), Map.of(), Map.of(), Map.of(TABLE, positions()));
    }

    @Override
    public TableSnapshot table(String name, long version) {
        return versions.get((int) version);
    }

    List<StreamPosition> positions() {
        return versions.getLast().state().positions();
    }

    @Override
    public long commit(String key, Commit commit) {
        before.run();
        long version = applied.computeIfAbsent(key, _ -> apply(commit.changes().getFirst()));
        after.run();
        return version;
    }

    private long apply(TableChange change) {
        TableSnapshot old = versions.getLast();
        Map<StreamPosition.Key, StreamPosition> positions = new HashMap<>();
        positions().forEach(position -> positions.put(position.key(), position));
        for (Advance advance : change.advances()) {
            if (!Objects.equals(positions.put(advance.key(), advance.next()), advance.expected())) {
                throw Conflict.OFFSETS.because("Fenced");
            }
        }
        if (!change.ids().checked().isEmpty() && !table(TABLE, change.readAt()).ids().equals(old.ids())) {
            throw Conflict.IDS.because("New ids");
        }
        long version = versions.size();
        List<SegmentSchema> schemas = new ArrayList<>(old.schemas());
        Map<String, SegmentDetails> details = new HashMap<>(old.details());
        for (NewSegment added : change.added()) {
            details.put(added.segment().id(), new SegmentDetails(schemas.size(), System.currentTimeMillis(), 0));
            schemas.add(added.schema());
        }
        List<SegmentRef> segments = byTime(old.table().segments(), change.added().stream().map(NewSegment::segment));
        versions.add(new TableSnapshot(
                new Table(TABLE, version, List.of(Field.TIME), Set.of(), segments),
                schemas,
                details,
                byTime(old.ids(), change.ids().added().stream()),
                new TableState(TableProperties.NONE, null, List.copyOf(positions.values()), Map.of(), List.of())));
        return version;
    }

    static List<SegmentRef> byTime(List<SegmentRef> some, Stream<SegmentRef> more) {
        return Stream.concat(some.stream(), more).sorted(Comparator.comparingLong(SegmentRef::minTime)).toList();
    }
}
