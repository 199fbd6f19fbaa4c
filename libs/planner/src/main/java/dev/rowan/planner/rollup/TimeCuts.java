package dev.rowan.planner.rollup;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.time.TimeBuckets;
import dev.rowan.engine.function.time.TimeFunctions;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.TimeRanges;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.nativequery.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.joda.time.DateTimeZone;

/**
 * Tells where time can be cut without parting the rows of one stored state. A state is stored at a time within its
 * bucket, and within the span of the segment that it was made from. So a cut is clean where a bucket starts, and
 * wherever no segment has rows on both sides.
 */
final class TimeCuts {
    /** Past this many boundaries, checking them would cost more than a view can save. */
    private static final int MAX_CHECKS = 100_000;

    private final Granularity grain;

    /** The cuts that have rows of one segment on both sides. Condensed. */
    private final List<Interval> spanned;

    TimeCuts(Granularity grain, List<SegmentRef> sources) {
        this.grain = grain;
        spanned = grain.equals(Granularity.NONE)
                ? List.of()
                : Interval.condense(sources.stream()
                        .map(source -> new Interval(source.minTime() + 1, source.maxTime() + 1))
                        .toList());
    }

    static Expr within(Expr time, List<Interval> times) {
        return times.equals(List.of(Interval.ETERNITY)) ? Expr.Literal.TRUE : Terms.within(time, times);
    }

    /** The most of some condensed intervals that has clean ends. */
    List<Interval> inner(List<Interval> wanted) {
        List<Interval> inner = new ArrayList<>();
        for (Interval interval : wanted) {
            long start = dirtyAround(interval.start()).map(Interval::end).orElse(interval.start());
            long end = dirtyAround(interval.end()).map(dirty -> dirty.start() - 1).orElse(interval.end());
            if (start < end) {
                inner.add(new Interval(start, end));
            }
        }
        return inner;
    }

    /** The run of cuts that are not clean, if this is one of them. */
    private Optional<Interval> dirtyAround(long cut) {
        int run = Rows.firstWhere(0, spanned.size(), i -> spanned.get(i).end() > cut);
        if (run == spanned.size() || !spanned.get(run).contains(cut)) {
            return Optional.empty();
        }
        Interval bucket = grain.bucket(cut);
        return Optional.of(new Interval(
                        Math.max(bucket.start() + 1, spanned.get(run).start()),
                        Math.min(bucket.end(), spanned.get(run).end())))
                .filter(dirty -> dirty.contains(cut));
    }

    /** Whether, in some time that has clean ends, each state's rows are all in one of these buckets. */
    boolean keepApart(Granularity buckets, List<Interval> times) {
        long width = grain.fixedMillis();
        boolean nested = width != 0 && buckets.fixedMillis() != 0 && buckets.fixedMillis() % width == 0
                && grain.bucketStart(buckets.bucketStart(0)) == buckets.bucketStart(0);
        return nested || buckets.equals(grain) || areClean(buckets::next, times);
    }

    /** Whether the zone's offset is the same for all rows of each state. */
    boolean keepApart(DateTimeZone zone, List<Interval> times) {
        return areClean(time -> zone.nextTransition(time) == time ? Long.MAX_VALUE : zone.nextTransition(time), times);
    }

    private boolean areClean(LongUnaryOperator nextCut, List<Interval> times) {
        int checks = 0;
        for (Interval run : Interval.intersect(spanned, times)) {
            for (long cut = nextCut.applyAsLong(run.start() - 1); cut < run.end(); cut = nextCut.applyAsLong(cut)) {
                if (++checks > MAX_CHECKS || dirtyAround(cut).isPresent()) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether a call has one value for all rows of each state, because of the way in which it reads the time. */
    boolean isSteady(Expr.Call call, Expr time, List<Interval> times) {
        if (call.columns().cardinality() != 1 || !call.columns().equals(time.columns())) {
            return false;
        }
        if (!call.arguments().isEmpty() && call.arguments().getFirst().equals(time)) {
            Granularity floor = TimeBuckets.floorOf(call);
            if (floor != null) {
                return keepApart(floor, times);
            }
            Granularity unit = TimeFunctions.steadyUnitOf(call);
            if (unit != null) {
                // A clock that is set back or forward may change its hour or minute in the middle of one.
                return keepApart(unit, times) && (unit.period().getDays() > 0 || keepApart(unit.zone(), times));
            }
        }
        Plan.Scan alone =
                new Plan.Scan("", List.of(Field.TIME), call.replaceColumns(_ -> new Expr.Column(0, time.type())));
        return TimeRanges.otherTerms(alone).isEmpty() && inner(TimeRanges.of(alone)).equals(TimeRanges.of(alone));
    }
}
