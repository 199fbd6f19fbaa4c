package dev.rowan.connectors.read;

import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.IsoText;
import dev.rowan.engine.time.Zones;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Reads a record's time in any of Druid's formats. */
public final class TimestampFormat {
    /** Stands for a time that could not be read. */
    public static final long UNREADABLE = IsoText.UNREADABLE;

    private static final int MAX_LENGTH = 200;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final DataSchema.Timestamp spec;
    /** The unit in which a number counts from 1970, or 0 where text is never such a number. */
    private final long nanosPerUnit;
    private final boolean readsIso;
    private final @Nullable DateTimeFormatter pattern;
    private final long missingValue;

    public TimestampFormat(DataSchema.Timestamp spec) {
        String format = spec.format().toLowerCase(Locale.ROOT);
        this.spec = spec;
        nanosPerUnit = switch (format) {
            case "posix", "ruby" -> 1_000_000_000;
            case "millis", "auto" -> NANOS_PER_MILLI;
            case "micro" -> 1_000;
            case "nano" -> 1;
            default -> 0;
        };
        readsIso = format.equals("auto") || format.equals("iso");
        pattern = spec.isPattern() ? Instants.pattern(spec.format()) : null;
        missingValue = Objects.requireNonNullElse(spec.missingValue(), UNREADABLE);
    }

    public String column() {
        return spec.column();
    }

    /** The time of a record that has none, or {@link #UNREADABLE}. */
    public long missingValue() {
        return missingValue;
    }

    public boolean readsIso() {
        return readsIso;
    }

    public boolean readsNumbers() {
        return nanosPerUnit != 0;
    }

    /** For a format that {@link #readsNumbers}. */
    public long fromNumber(long number) {
        if (nanosPerUnit < NANOS_PER_MILLI) {
            return Math.floorDiv(number, NANOS_PER_MILLI / nanosPerUnit);
        }
        long factor = nanosPerUnit == NANOS_PER_MILLI ? 1 : 1000;
        long time = number * factor;
        return Math.multiplyHigh(number, factor) == time >> 63 && isValid(time) ? time : UNREADABLE;
    }

    /** @param isNumber whether the input gave a number, which under {@code iso} counts milliseconds as in Druid */
    public long parse(String padded, boolean isNumber) {
        String text = padded.strip();
        if (text.isEmpty()) {
            return missingValue;
        }
        if (text.length() > MAX_LENGTH) {
            return UNREADABLE;
        }
        Number number = InputValues.parseNumber(text);
        Long time;
        if (pattern != null) {
            time = Instants.tryParse(text, pattern);
        } else if (number != null && (readsNumbers() || isNumber)) {
            time = parseDecimal(text, number.doubleValue());
        } else {
            time = readsIso ? parseIso(text) : null;
        }
        return time != null && isValid(time) ? time : UNREADABLE;
    }

    /** Why the text, or its absence, was {@link #UNREADABLE}. */
    public String complaint(String text) {
        if (text.isBlank()) {
            return "the time column [" + column() + "] has no value. Correct timestampSpec.column, or set its "
                    + "missingValue";
        }
        return Problems.describe(column(), text, "is not a timestamp in the format [" + spec.format()
                + "]. Correct the value, or timestampSpec.format");
    }

    public static boolean isValid(long time) {
        return Interval.ETERNITY.contains(time);
    }

    private @Nullable Long parseDecimal(String text, double nearest) {
        if (nearest == 0) {
            return 0L;
        }
        if (!Double.isFinite(nearest)) {
            return null;
        }
        BigDecimal nanos =
                new BigDecimal(text).multiply(BigDecimal.valueOf(readsNumbers() ? nanosPerUnit : NANOS_PER_MILLI));
        BigInteger millis = nanos.movePointLeft(6).setScale(0, RoundingMode.FLOOR).toBigInteger();
        return millis.bitLength() < Long.SIZE ? millis.longValue() : null;
    }

    /** ISO-8601, perhaps followed by a space and an offset or a zone's name. */
    private static @Nullable Long parseIso(String text) {
        // ISO allows longer years, but 20240131 is not meant as one.
        if (text.length() > 4 && text.chars().limit(5).allMatch(Character::isDigit)) {
            return null;
        }
        int space = text.lastIndexOf(' ');
        if (space < 0 || Character.isDigit(text.charAt(space + 1))) {
            return text.length() < 4 || !(text.startsWith("-") || text.chars().limit(4).allMatch(Character::isDigit))
                    ? null
                    : Instants.tryParse(text, DateTimeZone.UTC);
        }
        try {
            ZoneId zone = ZoneId.of(text.substring(space + 1), ZoneId.SHORT_IDS).normalized();
            return Instants.tryParse(
                    text.substring(0, space), Zones.parse(zone.getId().equals("Z") ? "UTC" : zone.getId()));
        } catch (DateTimeException | RowanException _) {
            return null;
        }
    }
}
