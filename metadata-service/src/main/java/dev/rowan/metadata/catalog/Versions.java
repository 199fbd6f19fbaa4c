package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.CommitRecord;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The chain of each table's versions, and the heads that name the newest. */
@Component
public final class Versions {
    private static final String RECORD = """
            select table_name, version, committed_at, kind, author, intervals, rows_before, rows_after, segments_added,
                   segments_removed, undoes, undone_by from table_version where\s""";
    private static final String VERSION =
            "select table_name, version, committed_at, rows_after, state from table_version where table_name = ? and ";
    private static final String CHANGED_FILES = "(segments_added + segments_removed > 0 or kind in ('DEFINE', 'DROP'))";
    private static final String UNDOABLE = Stream.of(ChangeKind.values()).filter(ChangeKind::undoable)
            .map(kind -> "'" + kind + "'").collect(Collectors.joining(", ", "kind in (", ")"));

    private final Sql sql;
    private final Entries entries;

    /**
     * @param present whether the table exists
     * @param source the table that it is a view of
     */
    public record Head(
            String name, long version, boolean present, @Nullable String source, List<StreamPosition> positions) {}

    Versions(Sql sql, Entries entries) {
        this.sql = sql;
        this.entries = entries;
    }

    /** In one statement, so that all are of one moment. */
    public List<Head> heads() {
        return sql.list("select name, version, present, source, positions from table_head", (row, _) -> new Head(
                row.getString(1), row.getLong(2), row.getBoolean(3), row.getString(4),
                List.of(Columns.fromJson(row.getString(5), StreamPosition[].class))));
    }

    public Version newest(String table) {
        return at(table, Long.MAX_VALUE);
    }

    public Version at(String table, long revision) {
        return one(VERSION + "version <= ? order by version desc", table, revision);
    }

    public Version atTime(String table, long time) {
        return one(VERSION + "committed_at <= ? order by committed_at desc, version desc", table, time);
    }

    /** The oldest revision at which the table can be read whole. */
    public long keptFrom(String table) {
        return sql.first("select kept_from from table_head where name = ?", Sql.NUMBER, table).orElse(0L);
    }

    /** Makes the versions before this one unreadable. */
    public void keepFrom(String table, long version) {
        sql.update("update table_head set kept_from = ? where name = ? and kept_from < ?", version, table, version);
    }

    /** Forgets that the versions before this one were ever made. */
    public void forgetBefore(String table, long version) {
        sql.update("delete from table_version where table_name = ? and version < ?", table, version);
    }

    /** Newest first, without those that only moved offsets. */
    public List<CommitRecord> records() {
        return sql.list(RECORD + CHANGED_FILES + " order by version desc, table_name", Versions::record);
    }

    public Optional<CommitRecord> record(String table, long version) {
        return sql.first(RECORD + "table_name = ? and version = ?", Versions::record, table, version);
    }

    /** The changes after a version that could be undone and have not been, newest first. */
    public List<CommitRecord> standingAfter(String table, long version) {
        return sql.list(standing(), Versions::record, table, version);
    }

    public Optional<CommitRecord> newestStanding(String table) {
        return sql.first(standing(), Versions::record, table, 0L);
    }

    private static String standing() {
        return RECORD + "table_name = ? and " + UNDOABLE + " and version > ? and undone_by = 0 order by version desc";
    }

    Optional<Long> madeBy(String author) {
        return sql.first("select version from table_version where author = ?", Sql.NUMBER, author);
    }

    void add(CommitRecord commit, StoredState state, @Nullable String source) {
        sql.update("insert into table_version values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?)",
                commit.table(), commit.version(), commit.committedAt(), commit.kind().name(), commit.author(),
                Columns.toJson(commit.intervals()), commit.rowsBefore(), commit.rowsAfter(), commit.segmentsAdded(),
                commit.segmentsRemoved(), commit.undoes(), Columns.toJson(state));
        sql.update("""
                insert into table_head (name, version, present, source, positions) values (?, ?, ?, ?, ?)
                on conflict (name) do update set version = excluded.version, present = excluded.present,
                    source = excluded.source, positions = excluded.positions""",
                commit.table(), commit.version(), state.exists(), source, Columns.toJson(state.positions()));
        if (commit.undoes() != 0) {
            sql.update("update table_version set undone_by = ? where table_name = ? and version = ?",
                    commit.version(), commit.table(), commit.undoes());
        }
    }

    private Version one(String query, String table, long bound) {
        record Row(long number, long committedAt, long rows, @Nullable String state) {}
        return sql.first(query, (row, _) -> new Row(row.getLong(2), row.getLong(3), row.getLong(4), row.getString(5)),
                        table, bound)
                .map(row -> new Version(row.number(), row.committedAt(), row.rows(), row.state() == null
                        ? StoredState.of(entries.usesAt(table, row.number()))
                        : Columns.fromJson(row.state(), StoredState.class)))
                .orElse(Version.NONE);
    }

    private static CommitRecord record(ResultSet row, int number) throws SQLException {
        return new CommitRecord(
                row.getString(1), row.getLong(2), row.getLong(3), ChangeKind.valueOf(row.getString(4)),
                row.getString(5), Columns.intervals(row.getString(6)), row.getLong(7), row.getLong(8), row.getInt(9),
                row.getInt(10), row.getLong(11), row.getLong(12));
    }
}
