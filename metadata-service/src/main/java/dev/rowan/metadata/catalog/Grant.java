package dev.rowan.metadata.catalog;

import dev.rowan.engine.time.Interval;
import java.util.List;

/**
 * A lease that has its snapshot.
 *
 * @param snapshot the catalog's revision at that moment
 */
public record Grant(String task, List<Interval> intervals, long snapshot) {}
