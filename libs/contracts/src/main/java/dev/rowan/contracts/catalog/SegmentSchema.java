package dev.rowan.contracts.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The columns of a segment file, and how its rows were made. Specs are plain maps and lists in Druid's JSON shape.
 *
 * @param fields {@code __time} first, hidden fields included
 * @param aggregators the {@code metricsSpec}, by the name of the field that each aggregator made
 * @param queryGranularity a name such as {@code "HOUR"}, or a map such as {@code {"type": "none"}}
 * @param properties the writer's own marks. A schema is stored once for all that share it, so few should differ
 */
public record SegmentSchema(
        List<Field> fields,
        Map<String, Map<String, Object>> aggregators,
        Object queryGranularity,
        boolean rollup,
        Map<String, Object> timestampSpec,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Object> properties) {
    /** The property that holds a standing rollup's definition, on which all the segments of a table must agree. */
    public static final String ROLLUP_DEFINITION = "rollup";

    @JsonCreator
    public SegmentSchema {
        fields = List.copyOf(fields);
    }

    public SegmentSchema(
            List<Field> fields,
            Map<String, Map<String, Object>> aggregators,
            Object queryGranularity,
            boolean rollup,
            Map<String, Object> timestampSpec) {
        this(fields, aggregators, queryGranularity, rollup, timestampSpec, Map.of());
    }

    public SegmentSchema withFields(List<Field> other) {
        return new SegmentSchema(other, aggregators, queryGranularity, rollup, timestampSpec, properties);
    }

    public SegmentSchema withProperty(String name, Object value) {
        Map<String, Object> more = new TreeMap<>(properties);
        more.put(name, value);
        return new SegmentSchema(fields, aggregators, queryGranularity, rollup, timestampSpec, more);
    }

    /** The schema of rows that were stored as they came. */
    public static SegmentSchema raw(List<Field> fields) {
        return new SegmentSchema(fields, Map.of(), Map.of("type", "none"), false, Map.of());
    }

    /** Every column of any schema, with the widest type that it has in them. Refuses one that no type could read. */
    public static List<Field> widestFields(Collection<SegmentSchema> schemas) {
        Map<String, Field> widest = new LinkedHashMap<>();
        widest.put(Field.TIME.name(), Field.TIME);
        for (SegmentSchema schema : schemas) {
            schema.fields().forEach(field -> widest.merge(field.name(), field, SegmentSchema::wider));
        }
        return List.copyOf(widest.values());
    }

    private static Field wider(Field first, Field second) {
        try {
            return new Field(first.name(), DataType.wider(first.type(), second.type()));
        } catch (RowanException _) {
            throw RowanException.invalid(
                    "Column [%s] cannot be both %s and %s in one table. Give the new column another name",
                    first.name(), first.type(), second.type());
        }
    }
}
