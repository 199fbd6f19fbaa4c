package dev.rowan.contracts.catalog;

import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Map;

/**
 * The columns of a segment file, and how its rows were made. Specs are plain maps and lists in Druid's JSON shape.
 *
 * @param fields {@code __time} first, hidden fields included
 * @param aggregators the {@code metricsSpec}, by the name of the field that each aggregator made
 * @param queryGranularity a name such as {@code "HOUR"}, or a map such as {@code {"type": "none"}}
 */
public record SegmentSchema(
        List<Field> fields,
        Map<String, Map<String, Object>> aggregators,
        Object queryGranularity,
        boolean rollup,
        Map<String, Object> timestampSpec) {
    public SegmentSchema {
        fields = List.copyOf(fields);
    }

    /** The schema of rows that were stored as they came. */
    public static SegmentSchema raw(List<Field> fields) {
        return new SegmentSchema(fields, Map.of(), Map.of("type", "none"), false, Map.of());
    }
}
