package dev.rowan.query.sql;

import dev.rowan.contracts.catalog.CatalogHistory;
import dev.rowan.contracts.catalog.CommitRecord;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.planner.sql.schema.SystemTable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class CommitsTable {
    @Bean
    SystemTable sysCommits(CatalogHistory history) {
        return SystemTable.of("sys", "commits",
                "commit_id:long datasource committed_time kind task_id start end intervals rows_before:long"
                        + " rows_after:long segments_added:long segments_removed:long undoes:long undone_by:long",
                _ -> history.commits().stream().map(CommitsTable::describe).toList());
    }

    private static List<@Nullable Object> describe(CommitRecord commit) {
        List<Interval> time = commit.intervals();
        return SystemTable.row(
                commit.version(), commit.table(), Instants.format(commit.committedAt()), commit.kind().label(),
                commit.author(), time.isEmpty() ? null : Instants.format(time.getFirst().start()),
                time.isEmpty() ? null : Instants.format(time.getLast().end()),
                JsonValues.write(time.stream().map(Intervals::format).toList()), commit.rowsBefore(),
                commit.rowsAfter(), (long) commit.segmentsAdded(), (long) commit.segmentsRemoved(),
                commit.undoes() == 0 ? null : commit.undoes(), commit.undoneBy() == 0 ? null : commit.undoneBy());
    }
}
