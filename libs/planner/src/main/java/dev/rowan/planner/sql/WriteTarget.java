package dev.rowan.planner.sql;

import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import java.util.List;

/**
 * What a statement changes, which is known before any table is read.
 *
 * @param replaced the time whose rows go, in whole chunks; empty for an append
 */
public record WriteTarget(String table, List<Interval> replaced, Granularity chunks) {}
