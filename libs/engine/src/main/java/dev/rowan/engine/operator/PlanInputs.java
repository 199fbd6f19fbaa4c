package dev.rowan.engine.operator;

import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import java.util.List;

/** Supplies the rows at the leaves of a plan. */
public interface PlanInputs {
    List<SegmentSlice> segments(Plan.Scan scan);

    RowSource input(Plan.Input input);
}
