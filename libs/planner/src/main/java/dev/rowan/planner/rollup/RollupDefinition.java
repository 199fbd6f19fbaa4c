package dev.rowan.planner.rollup;

import com.google.common.collect.Maps;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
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
                .map(json -> JsonMapper.shared().convertValue(json, RollupDefinition.class));
    }

    /** Empty for a table of rows. All the segments of a table agree. */
    static Optional<RollupDefinition> of(TableSnapshot table) {
        String ofView = table.state().properties().definition();
        if (ofView != null) {
            return Optional.of(parse(ofView));
        }
        return table.schemas().isEmpty() ? Optional.empty() : of(table.schemas().getFirst());
    }

    static boolean isRollup(TableSnapshot table) {
        return table.state().properties().definition() != null || (!table.schemas().isEmpty()
                && table.schemas().getFirst().properties().containsKey(SegmentSchema.ROLLUP_DEFINITION));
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
