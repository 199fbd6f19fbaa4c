package dev.rowan.segments.sample;

import dev.rowan.connectors.read.InputValues;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats in which one value might be a time, judged by its shape alone. */
final class TimePatterns {
    private static final int MAX_LENGTH = 60;
    private static final Pattern ISO = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?([ T].*)?|\\d{8}T\\d.*");
    private static final Pattern WEEKDAY = Pattern.compile("(?i)(mon|tue|wed|thu|fri|sat|sun)[a-z]*(,? )");
    private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}([-/.])\\d\\d?\\1\\d\\d?");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?([-/.])\\d\\d?\\1(\\d{4}|\\d\\d)");
    private static final Pattern DAY_NAME = Pattern.compile("\\d\\d?([-/ ]|\\. )[A-Za-z]{3,9}([-/ ])(\\d{4}|\\d\\d)");
    private static final Pattern NAME_DAY = Pattern.compile("[A-Za-z]{3,9} \\d\\d?(,? )\\d{4}");
    private static final Pattern CLOCK = Pattern.compile("(,? |[T:])\\d\\d?:\\d\\d(:\\d\\d)?([.,]\\d{1,9})?"
            + "(?:([ \\u202F]?)[AaPp][Mm])?(?:( ?)(Z|[-+]\\d\\d:?\\d\\d|UTC|GMT))?");
    private static final Pattern COMPACT = Pattern.compile("(19|20)\\d\\d[01]\\d[0-3]\\d(\\d{4}|\\d{6})?");
    private static final List<String> EPOCH_UNITS = List.of("posix", "millis", "micro", "nano");
    /** In seconds, 1973. A thousand times as much is far in the future, or else 1973 in the next unit. */
    private static final double LEAST_EPOCH = 1e8;

    private TimePatterns() {}

    /** For text that could hardly be anything but a date. */
    static List<String> ofText(String text) {
        if (text.length() > MAX_LENGTH) {
            return List.of();
        }
        Matcher weekday = WEEKDAY.matcher(text);
        boolean hasWeekday = weekday.lookingAt();
        String start = hasWeekday ? "EEE" + weekday.group(2) : "";
        String rest = text.substring(hasWeekday ? weekday.end() : 0);
        List<String> formats = new ArrayList<>(ISO.matcher(text).matches() ? List.of("iso") : List.of());
        for (Pattern shape : List.of(YEAR_FIRST, YEAR_LAST, DAY_NAME, NAME_DAY)) {
            Matcher date = shape.matcher(rest);
            String clock = date.lookingAt() ? clock(rest.substring(date.end())) : null;
            if (clock != null) {
                dates(shape, date).forEach(pattern -> formats.add(start + pattern + clock));
            }
        }
        return formats;
    }

    /** For a column that is known to hold times, since a number alone could as well be an id. */
    static List<String> ofNumber(String text) {
        if (COMPACT.matcher(text).matches()) {
            return List.of("yyyyMMddHHmmss".substring(0, text.length()));
        }
        Number number = InputValues.parseNumber(text);
        int unit = number == null || number.doubleValue() < LEAST_EPOCH
                ? EPOCH_UNITS.size()
                : (int) (Math.log10(number.doubleValue() / LEAST_EPOCH) / 3);
        return unit < EPOCH_UNITS.size() ? List.of(EPOCH_UNITS.get(unit)) : List.of();
    }

    private static List<String> dates(Pattern shape, Matcher date) {
        String mark = date.group(1);
        if (shape.equals(YEAR_FIRST)) {
            return List.of(String.join(mark, "yyyy", "MM", "dd"));
        }
        if (shape.equals(NAME_DAY)) {
            return List.of("MMM dd" + mark + "yyyy");
        }
        String year = "y".repeat(date.group(date.groupCount()).length());
        if (shape.equals(DAY_NAME)) {
            return List.of("dd" + mark + "MMM" + date.group(2) + year);
        }
        List<String> orders = new ArrayList<>(List.of(String.join(mark, "dd", "MM", year)));
        // Those who write dots put the day first.
        if (!mark.equals(".")) {
            orders.add(String.join(mark, "MM", "dd", year));
        }
        if (year.length() == 2) {
            orders.add(String.join(mark, year, "MM", "dd"));
        }
        return orders;
    }

    /** The pattern of what follows a date, or null if that is not a time of day. */
    private static @Nullable String clock(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) {
            return text.isEmpty() ? "" : null;
        }
        String zone = clock.group(6);
        return clock.group(1).replace("T", "'T'")
                + (clock.group(4) == null ? "HH:mm" : "hh:mm")
                + (clock.group(2) == null ? "" : ":ss")
                + (clock.group(3) == null ? "" : clock.group(3).replaceAll("\\d", "S"))
                + (clock.group(4) == null ? "" : clock.group(4) + "a")
                + (zone == null ? "" : clock.group(5) + (zone.matches("UTC|GMT") ? "'" + zone + "'" : "Z"));
    }
}
