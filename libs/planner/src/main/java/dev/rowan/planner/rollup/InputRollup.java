package dev.rowan.planner.rollup;

import com.google.common.collect.Maps;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.Dimension;
import dev.rowan.contracts.spec.RollupSql;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import tools.jackson.databind.json.JsonMapper;

/** A load's {@code rollupSql}, planned for the columns that its spec declares. */
public final class InputRollup {
    private static final String PATH = "spec.dataSchema.rollupSql";

    private final RollupDefinition definition;
    private final RollupPlan plan;
    private final List<Dimension> dimensions;
    private final Map<List<Field>, RollupPlan> byInputs = new ConcurrentHashMap<>();

    /** @param lookups are read once, and serve the whole load */
    public InputRollup(RollupSql spec, Function<String, Optional<Map<String, String>>> lookups) {
        List<Field> fields = new ArrayList<>(List.of(Field.TIME));
        for (Dimension dimension : spec.inputs().declared()) {
            if (dimension.type() != null) {
                fields.add(new Field(dimension.name(), dimension.type()));
            }
        }
        try {
            definition = RollupCompiler.define(
                    spec.sql(), "UTC", new DefinitionCatalog(RollupDefinition.INPUT, fields, lookups));
        } catch (RowanException e) {
            if (e.category() == RowanException.Category.FORBIDDEN) {
                throw e;
            }
            String advice = String.valueOf(e.getMessage()).startsWith("Column '")
                    ? ". List each column that it reads in dimensionsSpec.dimensions, with a type other than auto"
                    : "";
            throw RowanException.invalid("[%s]: %s%s", PATH, e.getMessage(), advice);
        }
        plan = RollupCompiler.compile(definition);
        dimensions = spec.inputs().declared().stream()
                .filter(declared -> plan.inputs().stream().anyMatch(input -> input.name().equals(declared.name())))
                .toList();
    }

    /** Those that the query reads. The others need not even be parsed. */
    public List<Dimension> dimensions() {
        return dimensions;
    }

    public RollupPlan plan() {
        return plan;
    }

    /**
     * The plan for rows in which some text columns hold lists.
     *
     * @throws RowanException where the rollup would then have to store other types
     */
    public RollupPlan planFor(List<Field> inputs) {
        RollupPlan variant = byInputs.computeIfAbsent(inputs, _ -> RollupCompiler.compile(definition.over(inputs)));
        if (!variant.layout().fields().equals(plan.layout().fields())) {
            throw RowanException.invalid("it keeps one text where there are several, in %s", inputs.stream()
                    .filter(input -> input.type().equals(DataType.MULTI_STRING)).map(Field::name).toList());
        }
        return variant;
    }

    /** Adds the definition to a segment's schema. */
    public SegmentSchema describe(SegmentSchema schema) {
        return schema.withProperty(
                SegmentSchema.ROLLUP_DEFINITION, JsonMapper.shared().convertValue(stored(), Map.class));
    }

    /** Loads agree if their queries and column types do, whatever their lookups hold. */
    private RollupDefinition stored() {
        List<Field> inputs = definition.inputs().stream().sorted(Comparator.comparing(Field::name)).toList();
        return new RollupDefinition(definition.sql(), definition.source(), definition.timeZone(), inputs,
                Maps.toMap(definition.lookups().keySet(), _ -> Map.of()));
    }

    /** Refuses a schema whose rows the table's commit is going to refuse, before any is read or acknowledged. */
    public static void checkAppends(DataSchema schema, TableSnapshot table) {
        String source = table.state().properties().source();
        if (source != null) {
            throw RowanException.invalid(
                    "[%s] is a materialized view, which changes only with [%s]", schema.table(), source);
        }
        RollupDefinition held = RollupDefinition.of(table).orElse(null);
        RollupDefinition wanted = schema.rollupSql() == null
                ? null
                : new InputRollup(schema.rollupSql(), _ -> Optional.of(Map.of())).stored();
        if (!table.table().segments().isEmpty() && !Objects.equals(held, wanted)) {
            String reason = held == null
                    ? "is not a rollup. Leave rollupSql out"
                    : "is a rollup with another definition: [%s] over %s. Give that rollupSql".formatted(held.sql(),
                            held.inputs().stream().map(input -> input.name() + " " + input.type()).toList());
            throw RowanException.invalid(
                    "Table [%s] %s, load into a new table, or drop or replace the whole table", schema.table(), reason);
        }
    }
}
