package dev.rowan.segments.ingest;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Records;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVectorBuilder;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.planner.rollup.InputRollup;
import dev.rowan.planner.rollup.RollupPlan;
import dev.rowan.planner.rollup.StateLayout;
import dev.rowan.segments.sink.RowBatch;
import dev.rowan.segments.sink.RowSink;
import dev.rowan.segments.sink.TimeChunks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns one worker's rows into the stored rows of a {@code rollupSql}, a batch at a time, and counts each one. */
final class RowGrouper {
    private final InputRollup rollup;
    private final Granularity queryGranularity;
    private final TimeChunks chunks;
    private final RowLedger ledger;
    private final RowSink sink;
    private final Execution execution;
    private final Map<String, ColumnRequest> requests = new HashMap<>();

    RowGrouper(LoadPlan plan, TimeChunks chunks, RowLedger ledger, RowSink sink, Execution execution) {
        this.rollup = requireNonNull(plan.rollup());
        this.queryGranularity = plan.queryGranularity();
        this.chunks = chunks;
        this.ledger = ledger;
        this.sink = sink;
        this.execution = execution;
        rollup.dimensions().forEach(dimension -> requests.put(dimension.name(), ColumnRequest.of(dimension)));
    }

    private record Grouped(Batch stored, int filtered) {}

    /** An expression that fails does so for a whole batch, which is then halved until the row to blame is found. */
    void store(InputRows rows, Records records) {
        Grouped grouped;
        try {
            grouped = group(rows);
        } catch (RowanException e) {
            if (e.category() != RowanException.Category.INVALID_INPUT) {
                throw e;
            }
            if (rows.size() == 1) {
                ledger.reject(records, rows.origins()[0], "rollupSql fails on this record: " + e.getMessage());
            } else {
                store(rows.where(row -> row < rows.size() / 2), records);
                store(rows.where(row -> row >= rows.size() / 2), records);
            }
            return;
        }
        if (grouped.stored().size() > 0) {
            StateLayout layout = rollup.plan().layout();
            sink.add(records.order(), new RowBatch(layout.fields(), layout.keyCount(), grouped.stored()));
        }
        ledger.countThrownAway(grouped.filtered());
        ledger.countProcessed(rows.size() - grouped.filtered());
    }

    private Grouped group(InputRows rows) {
        LongVector times = chunks.truncate(rows.times(), queryGranularity);
        Map<String, Column> columns = new HashMap<>(Map.of(Field.TIME.name(), new Column(DataType.LONG, times)));
        List<Field> fields = new ArrayList<>();
        for (Field declared : rollup.plan().inputs()) {
            Column column = columns.computeIfAbsent(declared.name(), _ -> columnOf(rows, declared));
            fields.add(new Field(declared.name(), column.type()));
        }
        RollupPlan plan = rollup.planFor(fields);
        PlanInput input = new PlanInput(rows);
        plan.inputs().forEach(field -> input.add(field.type(), requireNonNull(columns.get(field.name())).values()));
        input.add(DataType.LONG, chunks.truncate(times, plan.layout().grain()));
        int kept = rows.size();
        if (!plan.condition().conjuncts().isEmpty()) {
            AggregateCall matches = Aggregates.call("count").withFilter(plan.condition());
            Batch count = input.run(new Plan.Aggregate(input.leaf(), List.of(), List.of(matches)), execution);
            kept = (int) ((LongVector) count.column(0)).values()[0];
        }
        return new Grouped(input.run(plan.stored(input.leaf()), execution), rows.size() - kept);
    }

    /** Text is read as lists only where some row has several values. */
    private Column columnOf(InputRows rows, Field declared) {
        Column column = rows.columns().get(requests.get(declared.name()));
        if (column == null) {
            return Column.ofNulls(declared.type(), rows.size());
        }
        if (!column.type().equals(DataType.MULTI_STRING)) {
            return column;
        }
        ArrayVector lists = (ArrayVector) column.values();
        StringVectorBuilder single = new StringVectorBuilder(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            int length = lists.isNull(row) ? 0 : lists.offsets()[row + 1] - lists.offsets()[row];
            if (length > 1) {
                return column;
            }
            single.add(length == 0 ? null : lists.elements().get(lists.offsets()[row]));
        }
        return new Column(DataType.STRING, single.build());
    }
}
