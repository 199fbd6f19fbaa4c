package dev.rowan.contracts.catalog;

import dev.rowan.engine.time.Interval;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one version of a table holds besides its files.
 *
 * @param declared columns that the table has even where no segment does, such as those of live rows. A table exists
 *     while it has these or any segment
 * @param views for each view of the table, the version at which it got its definition
 * @param expired the condensed time from which a retention rule has taken rows
 */
public record TableState(
        TableProperties properties,
        @Nullable SegmentSchema declared,
        List<StreamPosition> positions,
        Map<String, Long> views,
        List<Interval> expired) {
    public static final TableState EMPTY = new TableState(TableProperties.NONE, null, List.of(), Map.of(), List.of());

    public TableState {
        positions = List.copyOf(positions);
        views = Map.copyOf(views);
        expired = List.copyOf(expired);
    }

    public TableState with(TableProperties other) {
        return new TableState(other, declared, positions, views, expired);
    }
}
