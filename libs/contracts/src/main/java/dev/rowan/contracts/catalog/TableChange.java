package dev.rowan.contracts.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one commit does to one table.
 *
 * @param readAt the revision at which the writer read what the change rests on; 0 if it read nothing
 * @param replaced the time whose rows and ids go. The task must have leased it, and what came after its snapshot stays
 * @param removed the ids of segments that go, which must not have changed since {@code readAt}
 * @param properties those that a load wrote by, or that a definition or undo sets
 * @param declared columns that the table gains, with or without segments
 * @param undoes the version that an undo reverts, or 0
 */
public record TableChange(
        String table,
        ChangeKind kind,
        long readAt,
        List<Interval> replaced,
        List<String> removed,
        List<NewSegment> added,
        IdChange ids,
        List<Advance> advances,
        TableProperties properties,
        @Nullable SegmentSchema declared,
        long undoes) {
    @JsonCreator
    public TableChange {
        replaced = List.copyOf(Interval.condense(replaced));
        removed = List.copyOf(removed);
        added = List.copyOf(added);
        advances = List.copyOf(advances);
    }

    /** A load, which is an append if it replaces no time. */
    public TableChange(String table, List<Interval> replaced, List<NewSegment> added) {
        this(table, replaced.isEmpty() ? ChangeKind.APPEND : ChangeKind.REPLACE, 0, replaced, List.of(), added,
                IdChange.NONE, List.of(), TableProperties.NONE, null, 0);
    }

    public static TableChange append(String table, List<NewSegment> added) {
        return new TableChange(table, List.of(), added);
    }

    /** Lets a task succeed without a commit. The files that it wrote are deleted. */
    public static TableChange none(String table) {
        return append(table, List.of());
    }

    /** Exchanges named segments for others. */
    public static TableChange swap(
            String table, ChangeKind kind, long readAt, List<String> removed, List<NewSegment> added) {
        return new TableChange(
                table, kind, readAt, List.of(), removed, added, IdChange.NONE, List.of(), TableProperties.NONE, null,
                0);
    }

    public static TableChange checkpoint(String table, List<NewSegment> added, List<Advance> advances) {
        return new TableChange(
                table, ChangeKind.STREAM, 0, List.of(), List.of(), added, IdChange.NONE, advances, TableProperties.NONE,
                null, 0);
    }

    /** Removes a view, or a table with its ids and properties. For a table, the task must have leased all time. */
    public static TableChange drop(String table) {
        return new TableChange(table, List.of(Interval.ETERNITY), List.of()).as(ChangeKind.DROP);
    }

    /** Creates a view, which has the declared columns and no state yet. */
    public static TableChange defineView(String view, String source, String definition, SegmentSchema declared) {
        return none(view).as(ChangeKind.DEFINE)
                .withProperties(new TableProperties(null, definition, source))
                .withDeclared(declared);
    }

    /** Adds states to the view that had this name at {@code readAt}. Those that come too late are left out. */
    public static TableChange states(String view, long readAt, List<NewSegment> states) {
        return swap(view, ChangeKind.MAINTAIN, readAt, List.of(), states);
    }

    public TableChange as(ChangeKind other) {
        return new TableChange(
                table, other, readAt, replaced, removed, added, ids, advances, properties, declared, undoes);
    }

    public TableChange withReadAt(long revision) {
        return new TableChange(
                table, kind, revision, replaced, removed, added, ids, advances, properties, declared, undoes);
    }

    public TableChange withAdded(List<NewSegment> other) {
        return new TableChange(
                table, kind, readAt, replaced, removed, other, ids, advances, properties, declared, undoes);
    }

    public TableChange withIds(IdChange other) {
        return new TableChange(
                table, kind, readAt, replaced, removed, added, other, advances, properties, declared, undoes);
    }

    public TableChange withProperties(TableProperties other) {
        return new TableChange(table, kind, readAt, replaced, removed, added, ids, advances, other, declared, undoes);
    }

    public TableChange withDeclared(@Nullable SegmentSchema other) {
        return new TableChange(table, kind, readAt, replaced, removed, added, ids, advances, properties, other, undoes);
    }

    public TableChange replacing(List<Interval> time) {
        return new TableChange(table, kind, readAt, time, removed, added, ids, advances, properties, declared, undoes);
    }

    public TableChange undoing(long version) {
        return new TableChange(
                table, kind, readAt, replaced, removed, added, ids, advances, properties, declared, version);
    }

    /** Whether it may add or remove rows. */
    public boolean touchesRows() {
        return !replaced.isEmpty() || !removed.isEmpty() || !added.isEmpty();
    }

    /** The files that the table refers to once this has applied. */
    public List<SegmentRef> files() {
        return Stream.concat(added.stream().map(NewSegment::segment), ids.added().stream()).toList();
    }
}
