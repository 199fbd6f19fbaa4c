package dev.rowan.engine.time;

import dev.rowan.engine.error.RowanException;
import org.joda.time.DateTimeZone;

/** Intervals from and to ISO-8601 text. */
public final class Intervals {
    private Intervals() {}

    public static Interval parse(String text) {
        return parse(text, DateTimeZone.UTC);
    }

    /**
     * Reads {@code start/end}, {@code start/period} or {@code period/end}.
     *
     * @param zone applies to an end that has no offset
     */
    public static Interval parse(String text, DateTimeZone zone) {
        String[] ends = text.split("/", -1);
        if (ends.length != 2 || (isPeriod(ends[0]) && isPeriod(ends[1]))) {
            throw RowanException.invalid("Invalid interval [%s]: expected start/end, start/period or period/end", text);
        }
        long start = isPeriod(ends[0]) ? 0 : instant(ends[0], text, zone);
        long end = isPeriod(ends[1])
                ? Periods.add(start, Periods.parse(ends[1]), 1, zone)
                : instant(ends[1], text, zone);
        if (isPeriod(ends[0])) {
            start = Periods.add(end, Periods.parse(ends[0]), -1, zone);
        }
        if (end < start) {
            throw RowanException.invalid("Invalid interval [%s]: it ends before it starts", text);
        }
        return new Interval(start, end);
    }

    /** In the path of a URL, an underscore stands for the slash. */
    public static Interval parseInPath(String text) {
        return parse(text.replace('_', '/'));
    }

    private static boolean isPeriod(String end) {
        return end.startsWith("P") || end.startsWith("p");
    }

    private static long instant(String end, String interval, DateTimeZone zone) {
        Long time = Instants.tryParse(end, zone);
        if (time == null) {
            throw RowanException.invalid("Invalid interval [%s]: [%s] is not an ISO-8601 timestamp", interval, end);
        }
        return Math.clamp(time, Interval.ETERNITY.start(), Interval.ETERNITY.end());
    }

    public static String format(Interval interval) {
        return Instants.format(interval.start()) + "/" + Instants.format(interval.end());
    }
}
