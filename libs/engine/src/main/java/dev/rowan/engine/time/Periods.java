package dev.rowan.engine.time;

import dev.rowan.engine.error.RowanException;
import java.util.Locale;
import org.joda.time.DateTimeZone;
import org.joda.time.Period;
import org.joda.time.chrono.ISOChronology;

/** ISO-8601 periods, such as {@code P1M} and {@code PT15M}. */
public final class Periods {
    private Periods() {}

    public static Period parse(String text) {
        try {
            return Period.parse(text.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException | ArithmeticException malformed) {
            throw RowanException.invalid("Invalid period [%s]: expected ISO-8601, such as P1D or PT15M", text);
        }
    }

    /** The instant that is {@code times} periods later on the zone's calendar. */
    public static long add(long time, Period period, int times, DateTimeZone zone) {
        try {
            return ISOChronology.getInstance(zone).add(period, Instants.checked(time), times);
        } catch (IllegalArgumentException | ArithmeticException outOfRange) {
            throw RowanException.invalid("Adding %d times [%s] to the timestamp [%d] overflows", times, period, time);
        }
    }
}
