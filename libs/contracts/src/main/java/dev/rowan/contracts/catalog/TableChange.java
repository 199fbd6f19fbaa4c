package dev.rowan.contracts.catalog;

import dev.rowan.engine.time.Interval;
import java.util.List;

/**
 * What one commit does to a table, all at once.
 *
 * @param replaced the time whose rows go; empty for an append. The task must have leased it, and rows that were
 *     appended after the lease was granted stay
 */
public record TableChange(String table, List<Interval> replaced, List<NewSegment> added) {
    public TableChange {
        replaced = List.copyOf(Interval.condense(replaced));
        added = List.copyOf(added);
    }

    public static TableChange append(String table, List<NewSegment> added) {
        return new TableChange(table, List.of(), added);
    }
}
