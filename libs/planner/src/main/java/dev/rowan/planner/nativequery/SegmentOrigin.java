package dev.rowan.planner.nativequery;

import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Map;

/**
 * How a segment was made. Specs are plain maps and lists in Druid's JSON shape.
 *
 * @param aggregators the {@code metricsSpec}, by the name of the field that each aggregator made
 */
public record SegmentOrigin(
        List<Field> fields,
        Map<String, Map<String, Object>> aggregators,
        Object queryGranularity,
        boolean rollup,
        Map<String, Object> timestampSpec) {

    @FunctionalInterface
    public interface Source {
        /** One for each of the table's segments, in their order. */
        List<SegmentOrigin> of(Table table);
    }
}
