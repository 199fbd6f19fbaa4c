package dev.rowan.contracts.catalog;

import dev.rowan.engine.time.Interval;
import java.util.List;

/**
 * One version in a table's history.
 *
 * @param author the id of the task, or the key of a commit that no task made
 * @param intervals the condensed time that it touched
 * @param rowsBefore stored rows, counting all those of a segment that is partly replaced
 * @param undoes the version that this one reverted, or 0
 * @param undoneBy the version that reverted this one, or 0
 */
public record CommitRecord(
        String table,
        long version,
        long committedAt,
        ChangeKind kind,
        String author,
        List<Interval> intervals,
        long rowsBefore,
        long rowsAfter,
        int segmentsAdded,
        int segmentsRemoved,
        long undoes,
        long undoneBy) {}
