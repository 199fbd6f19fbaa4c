package dev.rowan.fanout;

import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.scan.TimeRanges;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentList;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the segments of a table version that hold some time, without looking at the others. */
public final class SegmentTimes {
    private SegmentTimes() {}

    /** The segments that the plan's scans could find a row in, by table and in order of time. */
    public static Map<String, List<SegmentRef>> segmentsRead(Plan plan, Catalog catalog) {
        Map<String, List<Plan.Scan>> byTable = new HashMap<>();
        for (Plan.Scan scan : Plans.find(plan, Plan.Scan.class)) {
            byTable.computeIfAbsent(scan.table(), _ -> new ArrayList<>()).add(scan);
        }
        Map<String, List<SegmentRef>> read = new HashMap<>();
        byTable.forEach((name, scans) -> {
            List<Interval> times = new ArrayList<>();
            scans.forEach(scan -> times.addAll(TimeRanges.of(scan)));
            List<SegmentRef> inTime = catalog.table(name)
                    .map(table -> overlapping(table, Interval.condense(times)))
                    .orElse(List.of());
            read.put(name, PartitionFilter.prune(inTime, scans));
        });
        return read;
    }

    /** The segments that may have a visible row in the condensed intervals, in order of time. */
    public static List<SegmentRef> overlapping(Table table, List<Interval> intervals) {
        return overlapping(SegmentList.of(table.segments()), intervals);
    }

    /** The times among the condensed intervals at which the segment may have visible rows. */
    public static List<Interval> overlap(SegmentRef segment, List<Interval> intervals) {
        int first = Rows.firstWhere(0, intervals.size(), i -> intervals.get(i).end() > segment.minTime());
        List<Interval> span = List.of(new Interval(segment.minTime(), segment.maxTime() + 1));
        return Interval.intersect(
                Interval.intersect(segment.visible(), span), intervals.subList(first, intervals.size()));
    }

    private static List<SegmentRef> overlapping(SegmentList segments, List<Interval> intervals) {
        List<SegmentRef> found = new ArrayList<>();
        int next = 0;
        for (Interval interval : intervals) {
            next = Math.max(next, segments.firstReaching(interval.start()));
            for (; next < segments.size() && segments.get(next).minTime() < interval.end(); next++) {
                SegmentRef segment = segments.get(next);
                boolean inside = interval.contains(segment.minTime()) && interval.contains(segment.maxTime());
                if (inside || !overlap(segment, intervals).isEmpty()) {
                    found.add(segment);
                }
            }
        }
        return found;
    }
}
