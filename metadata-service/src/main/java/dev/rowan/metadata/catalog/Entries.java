package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.SchemaUse;
import dev.rowan.contracts.catalog.TableFile;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The entries of all tables. A lookup by id names only that column, and filters afterwards: given the choice, SQLite
 * would take the index by table.
 */
@Component
public final class Entries {
    private static final String COLUMNS = """
            table_name, segment_id, storage_key, chunk_start, chunk_end, visible, min_time, max_time, row_count,
            byte_count, column_ranges, schema_id, origin_version, origin_position, origin_kind, committed_at,
            source_segment, added_version, removed_version, removed_by""";
    private static final String LIVE = "table_name = ? and removed_version = " + Entry.NOT_REMOVED;
    private static final String HAS_LATER_ENTRY = """
            exists (select 1 from segment_entry later where later.segment_id = segment_entry.segment_id
                    and later.added_version > segment_entry.added_version)""";

    private final Sql sql;

    Entries(Sql sql) {
        this.sql = sql;
    }

    public List<Entry> at(String table, long version) {
        return where("table_name = ? and removed_version > ? and added_version + 0 <= ?", table, version, version);
    }

    /** The live entries whose chunks overlap the condensed intervals. */
    public List<Entry> liveWithin(String table, List<Interval> intervals) {
        if (intervals.isEmpty()) {
            return List.of();
        }
        return where(LIVE + " and chunk_start < ? and chunk_end > ?",
                table, intervals.getLast().end(), intervals.getFirst().start())
                .stream().filter(entry -> entry.chunk().overlapsAny(intervals)).toList();
    }

    /** Those that began after one version, up to and including another. */
    public List<Entry> begun(String table, long after, long through) {
        return where("table_name = ? and added_version > ? and added_version <= ?", table, after, through);
    }

    /** Those that ended after one version, up to and including another. */
    public List<Entry> ended(String table, long after, long through) {
        return where("table_name = ? and removed_version > ? and removed_version <= ?",
                table, after, Math.min(through, Entry.NOT_REMOVED - 1));
    }

    /** The newest entry of each of these files that the table has or had, by id. */
    public Map<String, Entry> newest(String table, Collection<String> ids) {
        Map<String, Entry> newest = new HashMap<>();
        for (Entry entry : among("segment_id", ids)) {
            if (entry.table().equals(table)) {
                newest.merge(entry.id(), entry, BinaryOperator.maxBy(Comparator.comparingLong(Entry::added)));
            }
        }
        return newest;
    }

    /** The live states of these segments, in any view. */
    public List<Entry> statesOf(Collection<String> ids) {
        return among("source_segment", ids).stream().filter(Entry::live).toList();
    }

    /** Those of the storage keys that some entry, live or not, refers to. */
    public Set<String> referenced(Collection<String> keys) {
        return new HashSet<>(sql.among("select storage_key from segment_entry where storage_key", keys, Sql.TEXT));
    }

    /** The last entry of each file that the table no longer has and that is still kept. */
    public List<Entry> unused(String table) {
        return where("table_name = ? and removed_version < ? and not " + HAS_LATER_ENTRY, table, Entry.NOT_REMOVED);
    }

    /** Entries that no version from this one on has, but for those that wait to be marked as used again or killed. */
    public List<Entry> unneeded(String table, long version, int limit) {
        return where("table_name = ? and removed_version <= ? and (removed_by <> 'MARK_UNUSED'"
                + " or source_segment is not null or " + HAS_LATER_ENTRY + ") order by removed_version limit ?",
                table, version, limit);
    }

    /** The ended entries of these files of a table, and of their states. */
    public List<Entry> endedOfOrFrom(String table, Collection<String> ids) {
        return Stream.concat(
                        among("segment_id", ids).stream().filter(entry -> entry.table().equals(table)),
                        among("source_segment", ids).stream())
                .filter(entry -> !entry.live())
                .toList();
    }

    /** The live files of ids that were committed before a time. */
    public List<Entry> idsBefore(String table, long time) {
        return where(LIVE + " and schema_id = ? and committed_at < ?", table, TableFile.NO_SCHEMA, time);
    }

    /** The live files of ids in whose time no segment would be left without these. */
    public List<Entry> idsLeftWithout(String table, List<Entry> leaving) {
        List<Entry> ids =
                liveWithin(table, Entry.chunksOf(leaving)).stream().filter(entry -> entry.file().holdsIds()).toList();
        Set<String> gone = leaving.stream().map(Entry::id).collect(Collectors.toSet());
        List<Interval> occupied = Entry.chunksOf(liveWithin(table, Entry.chunksOf(ids)).stream()
                .filter(entry -> !entry.file().holdsIds() && !gone.contains(entry.id())).toList());
        return ids.stream().filter(entry -> !entry.chunk().overlapsAny(occupied)).toList();
    }

    /** For a version that was made before versions kept their state. */
    List<SchemaUse> usesAt(String table, long version) {
        return sql.list("""
                select schema_id, count(*), max(chunk_start) from segment_entry
                where table_name = ? and removed_version > ? and added_version <= ?
                group by schema_id order by min(origin_version), min(origin_position)""",
                (row, _) -> new SchemaUse(row.getString(1), row.getInt(2), row.getLong(3)), table, version, version);
    }

    void end(Collection<Entry> ended, long version, ChangeKind by) {
        sql.forEach("update segment_entry set removed_version = ?, removed_by = ? where id = ?", ended,
                entry -> new Object[] {version, by.name(), key(entry.id(), entry.added())});
    }

    void begin(String table, Collection<TableFile> files, long version) {
        sql.forEach("insert into segment_entry (id, " + COLUMNS + ") values (" + "?, ".repeat(20) + "null)", files,
                file -> {
                    SegmentRef ref = file.segment();
                    return new @Nullable Object[] {
                        key(ref.id(), version), table, ref.id(), ref.storageKey(), ref.chunk().start(),
                        ref.chunk().end(), Columns.toJson(ref.visible()), ref.minTime(), ref.maxTime(), ref.rows(),
                        ref.bytes(), Columns.toJson(ref.ranges()), file.schema(), file.origin(), file.position(),
                        file.kind().name(), file.committedAt(), file.source(), version, Entry.NOT_REMOVED};
                });
    }

    public void forget(Collection<Entry> ended) {
        sql.forEach("delete from segment_entry where id = ?", ended,
                entry -> new Object[] {key(entry.id(), entry.added())});
    }

    private static String key(String segment, long version) {
        return segment + "@" + version;
    }

    private List<Entry> where(String condition, Object... values) {
        return sql.list("select " + COLUMNS + " from segment_entry where " + condition, Entries::read, values);
    }

    private List<Entry> among(String column, Collection<String> values) {
        return sql.among("select " + COLUMNS + " from segment_entry where " + column, values, Entries::read);
    }

    private static Entry read(ResultSet row, int number) throws SQLException {
        String ranges = row.getString(11);
        SegmentRef segment = new SegmentRef(
                row.getString(2), row.getString(3), new Interval(row.getLong(4), row.getLong(5)),
                Columns.intervals(row.getString(6)), row.getLong(7), row.getLong(8), row.getLong(9), row.getLong(10),
                ranges.equals("[]") ? List.of() : List.of(Columns.fromJson(ranges, ColumnRange[].class)));
        TableFile file = new TableFile(
                segment, row.getString(12).intern(), row.getLong(13), row.getInt(14),
                ChangeKind.valueOf(row.getString(15)), row.getLong(16), row.getString(17));
        String removedBy = row.getString(20);
        return new Entry(
                row.getString(1), file, row.getLong(18), row.getLong(19),
                removedBy == null ? null : ChangeKind.valueOf(removedBy));
    }
}
