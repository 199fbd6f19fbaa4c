package dev.rowan.metadata.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.ChangeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a table must hold, told in rows alone: it knows nothing of segments, entries or compaction. */
final class Model {
    /** @param event what de-duplication goes by, with the time; an update keeps it */
    record Row(long time, int event, int value) {
        Key key() {
            return new Key(time, event);
        }
    }

    record Key(long time, int event) {}

    static final class Change {
        final long version;
        final ChangeKind kind;
        final Set<Row> removed;
        final Set<Row> added;
        boolean undone;

        Change(long version, ChangeKind kind, Set<Row> removed, Set<Row> added) {
            this.version = version;
            this.kind = kind;
            this.removed = removed;
            this.added = added;
        }
    }

    final List<Change> changes = new ArrayList<>();
    private final NavigableMap<Long, Set<Row>> states = new TreeMap<>(Map.of(0L, Set.of()));

    Set<Row> at(long revision) {
        return states.floorEntry(revision).getValue();
    }

    Set<Row> rows() {
        return states.lastEntry().getValue();
    }

    /** A change that removes a row that has gone, or brings one that is there, should never have been allowed. */
    void apply(long version, ChangeKind kind, Set<Row> removed, Set<Row> added) {
        Set<Row> rows = new HashSet<>(rows());
        assertThat(rows).as("the rows before a %s", kind).containsAll(removed);
        rows.removeAll(removed);
        Set<Key> events = rows.stream().map(Row::key).collect(Collectors.toSet());
        assertThat(added).as("what a %s brings", kind).noneMatch(row -> events.contains(row.key()));
        rows.addAll(added);
        states.put(version, rows);
        changes.add(new Change(version, kind, removed, added));
    }

    void undo(long version, Change change) {
        change.undone = true;
        apply(version, ChangeKind.UNDO, change.added, change.removed);
    }

    /** Whether a later change removed rows, or relied on ids, and still stands. Only then may an undo be refused. */
    boolean isBuiltOn(Change change) {
        return changes.stream().anyMatch(later -> later.version > change.version && !later.undone
                && later.kind.undoable()
                && (later.kind != ChangeKind.APPEND || later.added.stream().anyMatch(row -> row.event() < 0)));
    }
}
