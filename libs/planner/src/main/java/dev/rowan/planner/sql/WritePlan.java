package dev.rowan.planner.sql;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.engine.plan.Plan;

/**
 * The rows that a statement stores.
 *
 * @param rows optimized, with a column for each of the schema's fields
 * @param keyCount how many fields come before the metrics: the time, and then the dimensions
 */
public record WritePlan(
        WriteTarget target,
        Plan rows,
        SegmentSchema schema,
        int keyCount,
        Partitioning partitioning,
        boolean failsIfEmpty) {}
