package dev.rowan.engine.function.time;

import dev.rowan.engine.error.RowanException;
import java.util.List;
import java.util.Locale;
import org.joda.time.Chronology;
import org.joda.time.Period;
import org.joda.time.chrono.ISOChronology;

/** The units of {@code timestamp_extract}, other than the epoch. */
enum TimePart {
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    DOW,
    ISODOW,
    DOY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR,
    ISOYEAR,
    DECADE,
    CENTURY,
    MILLENNIUM;

    private static final int SECOND_MILLIS = 1000;
    private static final int MINUTE_MILLIS = 60 * SECOND_MILLIS;
    private static final int HOUR_MILLIS = 60 * MINUTE_MILLIS;
    private static final int DAY_MILLIS = 24 * HOUR_MILLIS;
    private static final Chronology CALENDAR = ISOChronology.getInstanceUTC();

    static TimePart parse(String name) {
        try {
            return valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException unknown) {
            throw RowanException.invalid(
                    "Unknown time unit [%s]: expected EPOCH or one of %s", name, List.of(values()));
        }
    }

    /** The part never changes within a unit of this many milliseconds on the clock. */
    long steadyMillis() {
        return switch (this) {
            case MICROSECOND, MILLISECOND -> 1;
            case SECOND -> SECOND_MILLIS;
            case MINUTE -> MINUTE_MILLIS;
            case HOUR -> HOUR_MILLIS;
            case DAY, DOW, ISODOW, DOY, WEEK, MONTH, QUARTER, YEAR, ISOYEAR, DECADE, CENTURY, MILLENNIUM -> DAY_MILLIS;
        };
    }

    /** As {@link #steadyMillis}, but by the calendar where that is longer. */
    Period steadyPeriod() {
        return switch (this) {
            case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR -> new Period(steadyMillis());
            case DAY, DOW, ISODOW, DOY -> Period.days(1);
            case WEEK, ISOYEAR -> Period.weeks(1);
            case MONTH -> Period.months(1);
            case QUARTER -> Period.months(3);
            case YEAR, DECADE, CENTURY, MILLENNIUM -> Period.years(1);
        };
    }

    int of(long local) {
        return switch (this) {
            case MICROSECOND -> Math.floorMod(local, 1000) * 1000;
            case MILLISECOND -> Math.floorMod(local, 1000);
            case SECOND -> Math.floorMod(local, MINUTE_MILLIS) / 1000;
            case MINUTE -> Math.floorMod(local, HOUR_MILLIS) / MINUTE_MILLIS;
            case HOUR -> Math.floorMod(local, DAY_MILLIS) / HOUR_MILLIS;
            case DAY -> CALENDAR.dayOfMonth().get(local);
            case DOW, ISODOW -> CALENDAR.dayOfWeek().get(local);
            case DOY -> CALENDAR.dayOfYear().get(local);
            case WEEK -> CALENDAR.weekOfWeekyear().get(local);
            case MONTH -> CALENDAR.monthOfYear().get(local);
            case QUARTER -> (CALENDAR.monthOfYear().get(local) + 2) / 3;
            case YEAR -> CALENDAR.year().get(local);
            case ISOYEAR -> CALENDAR.weekyear().get(local);
            case DECADE -> Math.floorDiv(CALENDAR.year().get(local), 10);
            case CENTURY -> Math.ceilDiv(CALENDAR.year().get(local), 100);
            case MILLENNIUM -> Math.ceilDiv(CALENDAR.year().get(local), 1000);
        };
    }
}
