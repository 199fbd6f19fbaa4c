package dev.rowan.segments.ingest;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.planner.nativequery.Aggregator;
import dev.rowan.segments.sink.Rollup;
import dev.rowan.segments.sink.SingleInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Merges stored rows that have the same time and dimensions, by the aggregators that their schema names. */
public final class StoredRollup implements Rollup {
    private final LoadPlan plan;
    private final Execution execution;

    private StoredRollup(SegmentSchema schema, Execution execution) {
        this.execution = execution;
        JsonNode none = JsonNodeFactory.instance.stringNode("none");
        DataSchema stored = DataSchema.ofStoredRows("stored", List.of(), DataSchema.metricsOf(schema.aggregators()),
                new DataSchema.GranularitySpec(none, none, true, List.of()), null);
        plan = new LoadPlan(stored, _ -> Optional.empty(), true);
    }

    /**
     * Null where the rows must stay as they are: they are not rolled up, or merging would change a column's type.
     *
     * @param fields the keys, and then the metrics
     */
    public static @Nullable Rollup of(SegmentSchema schema, List<Field> fields, int keyCount, Execution execution) {
        if (!schema.rollup()) {
            return null;
        }
        StoredRollup rollup = new StoredRollup(schema, execution);
        return rollup.merging(fields, keyCount).fields().containsAll(fields) ? rollup : null;
    }

    private record Merging(Plan plan, List<Field> fields) {}

    private Merging merging(List<Field> fields, int keyCount) {
        List<DataType> types = new ArrayList<>();
        fields.forEach(field -> types.add(types.size() < keyCount ? Metrics.asKey(field.type()) : field.type()));
        Plan input = new Plan.Input("rows", types);
        List<Expr> columns = input.columns();
        List<String> names = fields.stream().map(Field::name).toList();
        List<Aggregator> lowered = plan.metrics(
                wanted -> names.contains(wanted.field())
                        ? columns.get(names.indexOf(wanted.field()))
                        : Expr.nullOf(DataType.STRING),
                columns.getFirst());
        Plan stored = Metrics.stored(
                new Plan.Aggregate(input, columns.subList(0, keyCount), Metrics.callsOf(lowered)), lowered);
        return new Merging(stored, Metrics.withMetrics(fields.subList(0, keyCount), stored, lowered));
    }

    @Override
    public Result merge(List<Field> fields, int keyCount, RowSource rows) {
        Merging merging = merging(fields, keyCount);
        return new Result(merging.fields(), new SingleInput(rows).open(merging.plan(), execution));
    }
}
