package dev.rowan.planner.sql;

import dev.rowan.engine.plan.Plan;
import java.util.List;
import org.joda.time.DateTimeZone;

/**
 * A statement that is ready to be optimized and run.
 *
 * @param zone in which the result's times are shown
 */
public record PlannedQuery(Plan plan, List<ResultColumn> columns, DateTimeZone zone) {}
