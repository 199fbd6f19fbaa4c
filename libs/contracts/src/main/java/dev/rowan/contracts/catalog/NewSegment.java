package dev.rowan.contracts.catalog;

import dev.rowan.engine.table.SegmentRef;

/** A file that is already durable in deep storage, and that a commit adds to a table. */
public record NewSegment(SegmentRef segment, SegmentSchema schema) {}
