package dev.rowan.planner.rollup;

import com.google.common.collect.Maps;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.json.JsonMapper;

/**
 * What the catalog keeps of a rollup. Its JSON is a lasting format.
 *
 * @param source the table that the query reads, which is {@link #INPUT} for a {@code rollupSql}
 * @param inputs the source's columns that the query may name
 * @param lookups the entries that a view's lookups had when it was created
 */
public record RollupDefinition(
        String sql, String source, String timeZone, List<Field> inputs, Map<String, Map<String, String>> lookups) {
    public static final String INPUT = "_input";

    public RollupDefinition {
        inputs = List.copyOf(inputs);
        lookups = Map.copyOf(lookups);
    }

    public static RollupDefinition parse(String json) {
        return JsonMapper.shared().readValue(json, RollupDefinition.class);
    }

    public static Optional<RollupDefinition> of(SegmentSchema schema) {
        return Optional.ofNullable(schema.properties().get(SegmentSchema.ROLLUP_DEFINITION))
                .map(json -> parse(json.toString()));
    }

    public String toJson() {
        return JsonMapper.shared().writeValueAsString(this);
    }

    /** The same query over columns of the types that these fields have. One that they lack keeps its type. */
    public RollupDefinition over(List<Field> fields) {
        Map<String, Field> byName = Maps.uniqueIndex(fields, Field::name);
        List<Field> retyped = inputs.stream().map(input -> byName.getOrDefault(input.name(), input)).toList();
        return new RollupDefinition(sql, source, timeZone, retyped, lookups);
    }

    RollupDefinition withLookups(Map<String, Map<String, String>> entries) {
        return new RollupDefinition(sql, source, timeZone, inputs, entries);
    }
}
