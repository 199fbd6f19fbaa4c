package dev.rowan.planner.nativequery;

import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The time that a query covers, and how it is cut into buckets.
 *
 * @param intervals condensed
 */
record Timeline(List<Interval> intervals, Granularity granularity, boolean descending) {
    static final int MAX_BUCKETS = 1_000_000;

    static Timeline of(Clause query) {
        Clause intervals = query.get("intervals");
        return new Timeline(
                intervals.isPresent() ? intervals(intervals) : List.of(Interval.ETERNITY),
                Granularities.parse(query.get("granularity")),
                query.get("descending").flag(false));
    }

    /** Reads one string, a list of them, or an object that holds the list. */
    static List<Interval> intervals(Clause clause) {
        if (clause.isObject() && !clause.get("type").text("intervals").equals("intervals")) {
            throw clause.unknownType("intervals");
        }
        List<Interval> intervals = new ArrayList<>();
        for (Clause item : (clause.isObject() ? clause.get("intervals").required() : clause).items()) {
            for (String text : item.text().split(",", -1)) {
                intervals.add(item.blame(() -> Intervals.parse(text.strip())));
            }
        }
        return Interval.condense(intervals);
    }

    boolean isOneBucket() {
        return granularity.isAll();
    }

    boolean isEternity() {
        return intervals.equals(List.of(Interval.ETERNITY));
    }

    long start() {
        return intervals.isEmpty() ? 0 : intervals.getFirst().start();
    }

    /** The part of this timeline that lies in the span. */
    Timeline within(Interval span) {
        return new Timeline(Interval.intersect(intervals, List.of(span)), granularity, descending);
    }

    /** The starts of the first buckets that meet the intervals, in the query's order. Empty if they are too many. */
    Optional<List<Long>> buckets(long limit) {
        double span = intervals.stream().mapToDouble(interval -> (double) interval.end() - interval.start()).sum();
        if (limit > MAX_BUCKETS && span / (double) granularity.averageMillis() > 2.0 * MAX_BUCKETS) {
            return Optional.empty();
        }
        long wanted = Math.min(limit, MAX_BUCKETS + 1);
        List<Long> starts = new ArrayList<>();
        for (Interval interval : descending ? intervals.reversed() : intervals) {
            long time = descending ? interval.end() - 1 : interval.start();
            while (interval.contains(time) && starts.size() < wanted) {
                Interval bucket = granularity.bucket(time);
                if (starts.isEmpty() || starts.getLast() != bucket.start()) {
                    starts.add(bucket.start());
                }
                time = descending ? bucket.start() - 1 : bucket.end();
            }
        }
        return starts.size() > MAX_BUCKETS ? Optional.empty() : Optional.of(starts);
    }

    String format(long time) {
        return Instants.format(time, granularity.zone());
    }
}
