package dev.rowan.engine.scan;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.segment.ValueRanges;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.List;

/** The times that a scan's filter can let through. */
public final class TimeRanges {
    private TimeRanges() {}

    /** Condensed. */
    public static List<Interval> of(Plan.Scan scan) {
        return toIntervals(admitted(scan.filter(), scan.fields().indexOf(Field.TIME)));
    }

    /** The terms of the filter that its time ranges do not answer in full. */
    public static List<Expr> otherTerms(Plan.Scan scan) {
        int timeColumn = scan.fields().indexOf(Field.TIME);
        return scan.filter().conjuncts().stream()
                .filter(term -> LongConditions.rangesOf(term, timeColumn) == null)
                .toList();
    }

    private static ValueRanges admitted(Expr condition, int timeColumn) {
        ValueRanges exact = LongConditions.rangesOf(condition, timeColumn);
        if (exact != null) {
            return exact;
        }
        if (condition instanceof Expr.Call call && call.function().equals("||")) {
            return ValueRanges.union(call.arguments().stream().map(term -> admitted(term, timeColumn)).toList());
        }
        ValueRanges all = ValueRanges.ALL;
        if (condition instanceof Expr.Call call && call.function().equals("&&")) {
            for (Expr term : call.arguments()) {
                all = all.intersect(admitted(term, timeColumn));
            }
        }
        return all;
    }

    static List<Interval> toIntervals(ValueRanges times) {
        ValueRanges possible =
                times.intersect(ValueRanges.between(Interval.ETERNITY.start(), Interval.ETERNITY.end() - 1));
        List<Interval> intervals = new ArrayList<>(possible.count());
        for (int range = 0; range < possible.count(); range++) {
            intervals.add(new Interval(possible.low(range), possible.high(range) + 1));
        }
        return intervals;
    }
}
