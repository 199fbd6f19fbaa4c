package dev.rowan.segments.ingest;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.planner.nativequery.Aggregator;
import dev.rowan.segments.rollup.StateMerger;
import dev.rowan.segments.sink.Rollup;
import dev.rowan.segments.sink.RowBatch;
import dev.rowan.segments.sink.SingleInput;
import java.util.ArrayList;
import java.util.List;

/**
 * Computes a load's metrics. With rollup, each batch is aggregated to partial results as soon as it is parsed, and the
 * sink merges those of a time chunk. Without, each row is a group of its own.
 */
final class Metrics implements Rollup {
    private final LoadPlan plan;
    private final Execution execution;
    /** As last lowered. What they read varies with a batch's types, but their states and results do not. */
    private volatile List<Aggregator> aggregators = List.of();

    Metrics(LoadPlan plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
    }

    /** For merging, as part of other work, the states that this one has made. */
    Metrics on(Execution other) {
        Metrics same = new Metrics(plan, other);
        same.aggregators = aggregators;
        return same;
    }

    /** Adds the metrics, or with rollup their states, to the stored time and dimensions of the rows. */
    RowBatch apply(RowBatch keys, InputRows rows) {
        boolean rollup = plan.schema().granularity().rollup();
        if (!rollup && plan.schema().metrics().isEmpty()) {
            return keys;
        }
        PlanInput input = new PlanInput(rows);
        List<Aggregator> lowered = plan.metrics(
                wanted -> input.field(ColumnPlan.requestOf(wanted)), input.add(DataType.LONG, rows.times()));
        aggregators = lowered;
        return rollup ? partialResults(keys, input, lowered) : resultsByRow(keys, input, lowered);
    }

    private RowBatch partialResults(RowBatch keys, PlanInput input, List<Aggregator> lowered) {
        List<Expr> keyColumns = new ArrayList<>();
        for (int i = 0; i < keys.fields().size(); i++) {
            keyColumns.add(input.add(asKey(keys.fields().get(i).type()), keys.rows().column(i)));
        }
        Plan partial = new Plan.Aggregate(input.leaf(), keyColumns, callsOf(lowered), Plan.Step.PARTIAL);
        List<Field> fields = new ArrayList<>(keys.fields());
        for (DataType state : partial.types().subList(fields.size(), partial.types().size())) {
            // A hidden name, so that no dimension can have it.
            fields.add(new Field(Field.eventTimeOf("state " + (fields.size() - keys.keyCount())).name(), state));
        }
        return new RowBatch(fields, keys.keyCount(), input.run(partial, execution));
    }

    private RowBatch resultsByRow(RowBatch keys, PlanInput input, List<Aggregator> lowered) {
        List<Expr> rowNumber = List.of(input.rowNumber());
        Plan.Project stored = stored(new Plan.Aggregate(input.leaf(), rowNumber, callsOf(lowered)), lowered);
        Batch results = input.run(new Plan.Sort(stored, List.of(SortKey.of(0, false)), Plan.NO_LIMIT), execution);
        List<Vector> vectors = new ArrayList<>(keys.rows().columns());
        vectors.addAll(results.columns().subList(1, results.width()));
        List<Field> fields = withMetrics(keys.fields(), stored, lowered);
        return new RowBatch(fields, keys.keyCount(), Batch.of(vectors, results.size(), Scratch.HEAP));
    }

    @Override
    public Result merge(List<Field> fields, int keyCount, RowSource states) {
        if (plan.rollup() != null) {
            return new StateMerger(plan.rollup().plan().layout(), execution).merge(fields, keyCount, states);
        }
        List<Aggregator> lowered = aggregators;
        List<DataType> types = new ArrayList<>();
        fields.forEach(field -> types.add(types.size() < keyCount ? asKey(field.type()) : field.type()));
        Plan input = new Plan.Input("states", types);
        List<Expr> keys = input.columns().subList(0, keyCount);
        Plan.Project stored = stored(new Plan.Aggregate(input, keys, callsOf(lowered), Plan.Step.FINAL), lowered);
        RowSource rows = new SingleInput(states).open(stored, execution);
        return new Result(withMetrics(fields.subList(0, keyCount), stored, lowered), rows);
    }

    /** A query groups a multi-value row under each of its values. Rollup must keep the row whole. */
    static DataType asKey(DataType type) {
        return type.equals(DataType.MULTI_STRING) ? DataType.arrayOf(DataType.STRING) : type;
    }

    static List<AggregateCall> callsOf(List<Aggregator> lowered) {
        return lowered.stream().map(Aggregator::call).toList();
    }

    static Plan.Project stored(Plan.Aggregate aggregate, List<Aggregator> lowered) {
        List<Expr> outputs = new ArrayList<>(aggregate.columns());
        for (int i = 0, column = aggregate.keys().size(); i < lowered.size(); i++, column++) {
            outputs.set(column, lowered.get(i).storer().apply(outputs.get(column)));
        }
        return new Plan.Project(aggregate, outputs);
    }

    static List<Field> withMetrics(List<Field> keys, Plan stored, List<Aggregator> lowered) {
        List<Field> fields = new ArrayList<>(keys);
        List<DataType> types = stored.types();
        for (int i = 0; i < lowered.size(); i++) {
            fields.add(new Field(lowered.get(i).name(), types.get(types.size() - lowered.size() + i)));
        }
        return fields;
    }
}
