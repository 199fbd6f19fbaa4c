package dev.rowan.segments.scan;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.plan.Plan;

/** Reads the scans of a plan that name files instead of a stored table. */
@FunctionalInterface
public interface ExternalTables {
    ExternalTables NONE = (_, _) -> {
        throw new IllegalArgumentException("This plan may not read files");
    };

    RowSource open(Plan.Scan scan, Execution execution);
}
