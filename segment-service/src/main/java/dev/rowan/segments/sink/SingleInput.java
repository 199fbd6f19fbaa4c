package dev.rowan.segments.sink;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.PlanInputs;
import dev.rowan.engine.operator.PlanRunner;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import java.util.List;

/** The rows at the leaf of a plan that has only one, and reads no table. */
public record SingleInput(RowSource rows) implements PlanInputs {
    public RowSource open(Plan plan, Execution execution) {
        return new PlanRunner(execution, this).open(plan);
    }

    @Override
    public List<SegmentSlice> segments(Plan.Scan scan) {
        throw new IllegalArgumentException("This plan may not scan [" + scan.table() + "]");
    }

    @Override
    public RowSource input(Plan.Input input) {
        return rows;
    }
}
