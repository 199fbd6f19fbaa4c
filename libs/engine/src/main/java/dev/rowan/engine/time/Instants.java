package dev.rowan.engine.time;

import dev.rowan.engine.error.RowanException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.format.ISODateTimeFormat;
import org.jspecify.annotations.Nullable;

/** Epoch milliseconds from and to text, as Druid reads and writes them. */
public final class Instants {
    private static final DateTimeFormatter PARSER = ISODateTimeFormat.dateTimeParser();
    private static final DateTimeFormatter PRINTER = ISODateTimeFormat.dateTime();

    private Instants() {}

    public static long parse(String text) {
        return parse(text, DateTimeZone.UTC);
    }

    /** Reads what {@link #tryParse} does, or else epoch milliseconds. */
    public static long parse(String text, DateTimeZone zone) {
        Long time = tryParse(text, zone);
        if (time != null) {
            return time;
        }
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException notMillis) {
            throw RowanException.invalid("Invalid timestamp [%s]: expected ISO-8601, such as 2000-01-31T12:00Z", text);
        }
    }

    /**
     * Reads ISO-8601 to any precision from a bare year on, with a space allowed for the {@code T}.
     *
     * @param zone applies where the text has no offset
     */
    public static @Nullable Long tryParse(String text, DateTimeZone zone) {
        if (zone.equals(DateTimeZone.UTC)) {
            byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
            long time = IsoText.parse(bytes, 0, bytes.length);
            if (time != IsoText.UNREADABLE) {
                return time;
            }
        }
        return tryParse(text.replace(' ', 'T'), PARSER.withZone(zone));
    }

    public static @Nullable Long tryParse(String text, DateTimeFormatter format) {
        try {
            return format.parseMillis(text);
        } catch (IllegalArgumentException | ArithmeticException unreadable) {
            return null;
        }
    }

    /** Such as {@code 2000-01-31T12:00:00.000Z}. */
    public static String format(long time) {
        if (!IsoText.canWrite(time)) {
            return PRINTER.withZoneUTC().print(time);
        }
        byte[] text = new byte[IsoText.LENGTH];
        IsoText.write(time, text, 0);
        return new String(text, StandardCharsets.ISO_8859_1);
    }

    /** Such as {@code 2000-01-31T04:00:00.000-08:00}. */
    public static String format(long time, DateTimeZone zone) {
        return zone.equals(DateTimeZone.UTC) ? format(time) : PRINTER.withZone(zone).print(time);
    }

    /** A Joda-Time pattern, in UTC and English until told otherwise. */
    public static DateTimeFormatter pattern(String pattern) {
        try {
            return DateTimeFormat.forPattern(pattern).withZoneUTC().withLocale(Locale.ENGLISH);
        } catch (IllegalArgumentException malformed) {
            throw RowanException.invalid("Invalid time pattern [%s]: %s", pattern, malformed.getMessage());
        }
    }

    /** Refuses a number that is too far from 1970 for calendar arithmetic. */
    public static long checked(long time) {
        if (!isValid(time)) {
            throw RowanException.invalid("The value [%d] is out of range for a timestamp", time);
        }
        return time;
    }

    public static boolean isValid(long time) {
        return time >= Interval.ETERNITY.start() && time <= Interval.ETERNITY.end();
    }
}
