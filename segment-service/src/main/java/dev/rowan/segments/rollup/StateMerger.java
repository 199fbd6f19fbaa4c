package dev.rowan.segments.rollup;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.rollup.StateLayout;
import dev.rowan.segments.sink.Rollup;
import dev.rowan.segments.sink.SingleInput;
import java.util.List;

/** Merges the stored rows of a {@code rollupSql} that have the same time and keys. The result is states again. */
public record StateMerger(StateLayout layout, Execution execution) implements Rollup {
    @Override
    public Result merge(List<Field> fields, int keyCount, RowSource states) {
        Plan given = new Plan.Input("states", fields.stream().map(Field::type).toList());
        List<Expr> columns = given.columns();
        Plan stored = new Plan.Project(
                given, layout.fields().stream().map(field -> columns.get(fields.indexOf(field))).toList());
        return new Result(layout.fields(), new SingleInput(states).open(layout.merged(stored), execution));
    }
}
