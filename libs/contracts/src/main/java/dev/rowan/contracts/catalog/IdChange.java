package dev.rowan.contracts.catalog;

import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.util.List;

/**
 * What a change does to the files of de-duplication ids. The catalog versions and narrows them as it does segments,
 * so each must keep the time of its ids, and be read only within {@link SegmentRef#visible}.
 *
 * @param checked all the time whose ids the writer looked up, also where every row was a repeat
 */
public record IdChange(List<Interval> checked, List<SegmentRef> added, List<String> removed) {
    public static final IdChange NONE = new IdChange(List.of(), List.of(), List.of());

    public IdChange {
        checked = List.copyOf(Interval.condense(checked));
        added = List.copyOf(added);
        removed = List.copyOf(removed);
    }
}
