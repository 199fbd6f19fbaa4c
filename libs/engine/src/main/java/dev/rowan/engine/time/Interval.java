package dev.rowan.engine.time;

import dev.rowan.engine.operator.rows.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Epoch milliseconds from {@code start}, inclusive, to {@code end}, exclusive. */
public record Interval(long start, long end) {
    /** All of time, with Druid's bounds. */
    public static final Interval ETERNITY = new Interval(Long.MIN_VALUE / 2, Long.MAX_VALUE / 2);

    public Interval {
        if (end < start) {
            throw new IllegalArgumentException("An interval cannot end at " + end + ", before its start " + start);
        }
    }

    public boolean contains(long time) {
        return start <= time && time < end;
    }

    public boolean encloses(Interval other) {
        return start <= other.start && other.end <= end;
    }

    public boolean overlaps(Interval other) {
        return Math.max(start, other.start) < Math.min(end, other.end);
    }

    /** Whether it overlaps any of the condensed intervals. */
    public boolean overlapsAny(List<Interval> condensed) {
        int first = Rows.firstWhere(0, condensed.size(), i -> condensed.get(i).end > start);
        return first < condensed.size() && overlaps(condensed.get(first));
    }

    /** The same instants as sorted, non-empty intervals that neither overlap nor touch. */
    public static List<Interval> condense(Collection<Interval> intervals) {
        List<Interval> condensed = new ArrayList<>();
        List<Interval> sorted = new ArrayList<>(intervals);
        sorted.sort(Comparator.comparingLong(Interval::start));
        for (Interval next : sorted) {
            if (!condensed.isEmpty() && next.start <= condensed.getLast().end) {
                Interval last = condensed.removeLast();
                condensed.add(new Interval(last.start, Math.max(last.end, next.end)));
            } else if (next.start < next.end) {
                condensed.add(next);
            }
        }
        return condensed;
    }

    /** The instants that are in both condensed lists. */
    public static List<Interval> intersect(List<Interval> first, List<Interval> second) {
        List<Interval> shared = new ArrayList<>();
        for (int i = 0, j = 0; i < first.size() && j < second.size(); ) {
            Interval left = first.get(i);
            Interval right = second.get(j);
            if (left.overlaps(right)) {
                shared.add(new Interval(Math.max(left.start, right.start), Math.min(left.end, right.end)));
            }
            if (left.end < right.end) {
                i++;
            } else {
                j++;
            }
        }
        return shared;
    }

    /** The instants of the first condensed list that are not in the second. */
    public static List<Interval> subtract(List<Interval> from, List<Interval> removed) {
        List<Interval> gaps = new ArrayList<>();
        long start = Long.MIN_VALUE;
        for (Interval interval : removed) {
            gaps.add(new Interval(start, interval.start));
            start = interval.end;
        }
        gaps.add(new Interval(start, Long.MAX_VALUE));
        return intersect(from, gaps);
    }
}
