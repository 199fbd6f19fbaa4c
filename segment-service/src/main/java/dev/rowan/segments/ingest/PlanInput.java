package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.segments.sink.SingleInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Collects the columns that some expressions read, and runs a plan over them on the calling thread. */
final class PlanInput {
    private final InputRows rows;
    private final List<DataType> types = new ArrayList<>();
    private final List<Vector> vectors = new ArrayList<>();
    private final Map<ColumnRequest, Expr> added = new HashMap<>();

    PlanInput(InputRows rows) {
        this.rows = rows;
    }

    Expr add(DataType type, Vector values) {
        types.add(type);
        vectors.add(values);
        return new Expr.Column(types.size() - 1, type);
    }

    /** A null literal where the rows have no value for it. */
    Expr field(ColumnRequest request) {
        return added.computeIfAbsent(request, _ -> {
            Column column = rows.columns().get(request);
            boolean empty = column == null || (column.type().equals(DataType.JSON)
                    && IntStream.range(0, rows.size()).allMatch(column.values()::isNull));
            return column == null || empty ? Expr.nullOf(DataType.STRING) : add(column.type(), column.values());
        });
    }

    Expr rowNumber() {
        long[] numbers = LongStream.range(0, rows.size()).toArray();
        return add(DataType.LONG, new LongVector(numbers, null, rows.size(), 0, rows.size() - 1));
    }

    /** The leaf of the plan. Every column must have been added. */
    Plan leaf() {
        return new Plan.Input("records", List.copyOf(types));
    }

    /** The plan's rows, on the heap. */
    Batch run(Plan plan, Execution execution) {
        RowSource input = RowSource.of(List.of(Batch.of(vectors, rows.size(), Scratch.HEAP)));
        BatchBuilder result = new BatchBuilder(plan.types());
        execution.stream(new SingleInput(input).open(plan, execution), batch -> {
            result.add(batch);
            return true;
        });
        return result.build();
    }
}
