package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.planner.ingest.LoadPlan;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Applies a load's transforms and filter. */
final class Transformer {
    private final ColumnPlan columns;
    private final LoadPlan plan;
    private final Execution execution;

    Transformer(ColumnPlan columns, Execution execution) {
        this.columns = columns;
        this.plan = columns.plan();
        this.execution = execution;
    }

    boolean hasWork() {
        return !plan.transformNames().isEmpty() || plan.schema().filter() != null;
    }

    /** The rows that pass the filter, with each transform's result in the forms that the later steps want. */
    InputRows apply(InputRows rows, Problems problems) {
        PlanInput input = new PlanInput(rows);
        List<Expr> projection = new ArrayList<>(List.of(input.rowNumber()));
        LoadPlan.Transformation transformation = plan.transformation(
                field -> input.field(ColumnPlan.raw(field)), input.add(DataType.LONG, rows.times()));
        List<ColumnRequest> uses = new ArrayList<>();
        Iterator<Expr> outputs = transformation.outputs().iterator();
        for (String name : plan.transformNames()) {
            Expr output = outputs.next();
            boolean isTime = name.equals(Field.TIME.name());
            for (ColumnRequest use : isTime
                    ? List.of(ColumnRequest.of(name, DataType.LONG))
                    : columns.usesOf(name, rows.columns().keySet())) {
                uses.add(use);
                // Unlike a fraction in the input, a computed one is dropped where a long is wanted, as in Druid.
                boolean truncates = output.type().isFloatingPoint() && DataType.LONG.equals(use.type());
                projection.add(truncates ? Functions.cast(output, DataType.LONG) : output);
            }
        }
        Batch result = input.run(
                new Plan.Project(new Plan.Filter(input.leaf(), transformation.filter()), projection), execution);

        long[] numbers = ((LongVector) result.column(0)).values();
        InputRows kept = rows.select(IntStream.range(0, result.size()).map(row -> (int) numbers[row]).toArray());
        Map<ColumnRequest, Column> all = new LinkedHashMap<>(kept.columns());
        for (int i = 0; i < uses.size(); i++) {
            ColumnRequest use = uses.get(i);
            Column output = new Column(projection.get(i + 1).type(), result.column(i + 1));
            all.remove(use);
            // A result that is always null has no type to pass on.
            if (use.type() != null || IntStream.range(0, kept.size()).anyMatch(row -> !output.values().isNull(row))) {
                all.put(use, output.conform(use, (row, value, complaint) ->
                        problems.badValue(kept.origins()[row], use.field(), value, complaint)));
            }
        }
        Column times = plan.transformNames().contains(Field.TIME.name())
                ? all.remove(ColumnRequest.of(Field.TIME.name(), DataType.LONG))
                : null;
        return new InputRows(kept.origins(), times == null ? kept.times() : checkedTimes(times, kept, problems), all);
    }

    private static LongVector checkedTimes(Column column, InputRows rows, Problems problems) {
        LongVector times = (LongVector) column.values();
        for (int row = 0; row < times.size(); row++) {
            if (times.isNull(row) || !TimestampFormat.isValid(times.values()[row])) {
                problems.badRecord(rows.origins()[row], Problems.describe(Field.TIME.name(), times.get(row),
                        "is not a timestamp. Its transform must give milliseconds since 1970"));
            }
        }
        return new LongVector(times.values(), null, times.size());
    }
}
