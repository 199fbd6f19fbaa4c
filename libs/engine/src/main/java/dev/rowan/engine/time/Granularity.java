package dev.rowan.engine.time;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.rowan.engine.error.RowanException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.joda.time.DateTimeZone;
import org.joda.time.Period;
import org.joda.time.chrono.ISOChronology;
import org.jspecify.annotations.Nullable;

/**
 * A way to cut time into buckets, which meet end to end. Years, months, weeks and days follow the zone's calendar,
 * and shorter units are fixed lengths. As JSON it takes Druid's forms: a name, or a period or duration object.
 */
public final class Granularity {
    private static final long HOUR_MILLIS = 3_600_000;
    private static final long DAY_MILLIS = 24 * HOUR_MILLIS;
    private static final long AVERAGE_MONTH_MILLIS = 2_629_746_000L;
    private static final long MONDAY_BEFORE_EPOCH = -3 * DAY_MILLIS;
    /** Longer buckets could end beyond the range of a long. */
    private static final long MAX_MILLIS = 12_000_000 * AVERAGE_MONTH_MILLIS;
    private static final Map<String, Granularity> NAMED = new LinkedHashMap<>();

    /** One bucket, whose period is zero. */
    public static final Granularity ALL = name("all", "PT0S");
    /** A bucket for each millisecond. */
    public static final Granularity NONE = name("none", "PT0.001S");
    public static final Granularity SECOND = name("second", "PT1S");
    public static final Granularity MINUTE = name("minute", "PT1M");
    public static final Granularity HOUR = name("hour", "PT1H");
    public static final Granularity DAY = name("day", "P1D");
    public static final Granularity WEEK = name("week", "P1W");
    public static final Granularity MONTH = name("month", "P1M");
    public static final Granularity QUARTER = name("quarter", "P3M");
    public static final Granularity YEAR = name("year", "P1Y");

    static {
        name("five_minute", "PT5M");
        name("ten_minute", "PT10M");
        name("fifteen_minute", "PT15M");
        name("thirty_minute", "PT30M");
        name("six_hour", "PT6H");
        name("eight_hour", "PT8H");
    }

    private final Period period;
    private final @Nullable Long origin;
    private final DateTimeZone zone;
    private final long months;
    private final long days;
    private final long millis;
    /** The start of bucket 0, on the zone's clock. */
    private final long localOrigin;
    private final long firstStart;
    /** Whether buckets keep to the hours of a clock whose offset changes, perhaps by part of an hour. */
    private final boolean keepsToHours;

    private Granularity(Period period, @Nullable Long origin, DateTimeZone zone) {
        this.period = period;
        this.origin = origin;
        this.zone = zone;
        months = period.getYears() * 12L + period.getMonths();
        days = period.getWeeks() * 7L + period.getDays();
        millis = period.getHours() * HOUR_MILLIS + period.getMinutes() * 60_000L + period.getSeconds() * 1000L
                + period.getMillis();
        keepsToHours = origin == null && !zone.isFixed() && period.equals(Period.hours(period.getHours()));
        if (origin != null) {
            localOrigin = origin + zone.getOffset(Instants.checked(origin));
            firstStart = origin;
        } else {
            localOrigin = period.equals(Period.weeks(1)) ? MONDAY_BEFORE_EPOCH : 0;
            firstStart = period.equals(Period.minutes(1)) ? 0 : fromLocal(localOrigin);
        }
    }

    private static Granularity name(String name, String period) {
        Granularity granularity = new Granularity(Periods.parse(period), null, DateTimeZone.UTC);
        NAMED.put(name, granularity);
        return granularity;
    }

    public static Granularity named(String name) {
        Granularity granularity = NAMED.get(name.toLowerCase(Locale.ROOT));
        if (granularity == null) {
            throw RowanException.invalid("Unknown granularity [%s]: expected one of %s", name, NAMED.keySet());
        }
        return granularity;
    }

    /** @param origin the start of some bucket; by default the start of 1970 in the zone, or a Monday for one week */
    public static Granularity period(Period period, @Nullable Long origin, DateTimeZone zone) {
        Granularity granularity = new Granularity(period, origin, zone);
        if (Arrays.stream(period.getValues()).anyMatch(value -> value < 0)
                || granularity.months > MAX_MILLIS / AVERAGE_MONTH_MILLIS
                || granularity.averageMillis() > MAX_MILLIS
                || granularity.isAll()) {
            throw RowanException.invalid("The period [%s] must be positive and at most a million years", period);
        }
        return granularity;
    }

    public static Granularity period(String period) {
        return period(Periods.parse(period), null, DateTimeZone.UTC);
    }

    public static Granularity duration(long millis, long origin) {
        if (millis <= 0 || millis / HOUR_MILLIS > Integer.MAX_VALUE) {
            throw RowanException.invalid("The duration [%d] is out of range for a granularity", millis);
        }
        return period(new Period(millis), origin, DateTimeZone.UTC);
    }

    /** Reads a JSON string or object, given as a String or a Map. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Granularity fromJson(Object json) {
        if (!(json instanceof Map<?, ?> fields)) {
            return named(json.toString());
        }
        String type = field(fields, "type");
        Long origin = switch (fields.get("origin")) {
            case null -> null;
            case Number number -> number.longValue();
            case Object text -> Instants.parse(text.toString());
        };
        if (type.equalsIgnoreCase("period")) {
            DateTimeZone zone = Zones.parse(Objects.toString(fields.get("timeZone"), null));
            return period(Periods.parse(field(fields, "period")), origin, zone);
        }
        if (!type.equalsIgnoreCase("duration")) {
            return named(type);
        }
        try {
            return duration(Long.parseLong(field(fields, "duration")), origin == null ? 0 : origin);
        } catch (NumberFormatException notWhole) {
            throw RowanException.invalid("The duration [%s] must be whole milliseconds", fields.get("duration"));
        }
    }

    private static String field(Map<?, ?> fields, String name) {
        Object value = fields.get(name);
        if (value == null) {
            throw RowanException.invalid("A granularity is missing its field [%s]", name);
        }
        return value.toString();
    }

    @JsonValue
    public Object toJson() {
        if (isAll() || equals(NONE)) {
            return Map.of("type", isAll() ? "all" : "none");
        }
        for (Map.Entry<String, Granularity> named : NAMED.entrySet()) {
            if (equals(named.getValue())) {
                return named.getKey().toUpperCase(Locale.ROOT);
            }
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("type", "period");
        fields.put("period", period.toString());
        fields.put("timeZone", zone.getID());
        fields.put("origin", origin == null ? null : Instants.format(origin));
        return fields;
    }

    public Period period() {
        return period;
    }

    public @Nullable Long origin() {
        return origin;
    }

    public DateTimeZone zone() {
        return zone;
    }

    public boolean isAll() {
        return months == 0 && days == 0 && millis == 0;
    }

    /** The usual length of a bucket, for comparing granularities and estimating counts. */
    public long averageMillis() {
        return isAll() ? Long.MAX_VALUE : months * AVERAGE_MONTH_MILLIS + days * DAY_MILLIS + millis;
    }

    /** The length that every bucket has, or 0 where they may differ. */
    public long fixedMillis() {
        return months == 0 && (zone.isFixed() || (days == 0 && !keepsToHours)) ? days * DAY_MILLIS + millis : 0;
    }

    public long bucketStart(long time) {
        return bucket(time).start();
    }

    /** The start of the bucket after the one that holds the time. */
    public long next(long time) {
        return bucket(time).end();
    }

    public Interval bucket(long time) {
        if (isAll()) {
            return Interval.ETERNITY;
        }
        long width = fixedMillis();
        if (width != 0) {
            long start = time - Math.floorMod(Instants.checked(time) - firstStart, width);
            return new Interval(start, start + width);
        }
        long index = Math.floorDiv(Instants.checked(time) - firstStart, averageMillis());
        long start = startOf(index);
        while (start > time) {
            start = startOf(--index);
        }
        long end = startOf(++index);
        while (end <= time) {
            start = end;
            end = startOf(++index);
        }
        return new Interval(start, end);
    }

    private long startOf(long index) {
        if (keepsToHours) {
            long start = firstStart + index * millis;
            return start - Math.floorMod(start + zone.getOffset(start), HOUR_MILLIS);
        }
        long local = ISOChronology.getInstanceUTC().months().add(localOrigin, index * months);
        return fromLocal(local + index * days * DAY_MILLIS) + index * millis;
    }

    /** A clock time that happens twice means the first, and one that is skipped moves forward. */
    private long fromLocal(long local) {
        return local - zone.getOffsetFromLocal(local);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Granularity that
                && period.equals(that.period)
                && Objects.equals(origin, that.origin)
                && zone.equals(that.zone);
    }

    @Override
    public int hashCode() {
        return Objects.hash(period, origin, zone);
    }

    @Override
    public String toString() {
        return toJson().toString();
    }
}
