package dev.rowan.engine.time;

import java.time.Month;
import java.time.Year;

/**
 * Reads and writes the usual forms of ISO-8601 as bytes, without allocating. {@link Instants} handles the others.
 */
public final class IsoText {
    /** What {@link #parse} gives for text that is not in a usual form, or names no real date. */
    public static final long UNREADABLE = Long.MIN_VALUE;
    /** The length of {@code 2000-01-01T00:00:00.000Z}. */
    public static final int LENGTH = 24;

    private static final long DAY = 86_400_000;
    private static final long YEAR_0 = -62_167_219_200_000L;
    private static final long YEAR_10000 = 253_402_300_800_000L;
    private static final int DAYS_IN_400_YEARS = 146_097;
    /** Days are counted from a 1 March, which puts the leap day last. This one is in the year -400. */
    private static final int EPOCH_DAY = 719_468 + DAYS_IN_400_YEARS;

    private IsoText() {}

    /** Reads {@code yyyy-MM-dd[(T| )HH:mm[:ss[.fraction]][Z|±HH[[:]mm]]]}, in UTC unless it has an offset. */
    public static long parse(byte[] text, int from, int to) {
        int length = to - from;
        if (length < 10 || text[from + 4] != '-' || text[from + 7] != '-') {
            return UNREADABLE;
        }
        int century = twoDigits(text, from);
        int yearOfCentury = twoDigits(text, from + 2);
        int year = century * 100 + yearOfCentury;
        int month = twoDigits(text, from + 5);
        int day = twoDigits(text, from + 8);
        if ((century | yearOfCentury) < 0 || month < 1 || month > 12 || day < 1
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return UNREADABLE;
        }
        long midnight = epochDay(year, month, day) * DAY;
        if (length == 10) {
            return midnight;
        }
        if (length < 16 || (text[from + 10] != 'T' && text[from + 10] != ' ') || text[from + 13] != ':') {
            return UNREADABLE;
        }
        return addTime(midnight, text, from + 11, to);
    }

    private static long addTime(long midnight, byte[] text, int from, int to) {
        int hour = twoDigits(text, from);
        int minute = twoDigits(text, from + 3);
        int second = 0;
        int millis = 0;
        int at = from + 5;
        if (at + 3 <= to && text[at] == ':') {
            second = twoDigits(text, at + 1);
            at += 3;
            if (at + 1 < to && text[at] == '.' && isDigit(text[at + 1])) {
                at++;
                for (int scale = 100; at < to && isDigit(text[at]); scale /= 10) {
                    millis += (text[at++] - '0') * scale;
                }
            }
        }
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return UNREADABLE;
        }
        long local = midnight + ((hour * 60L + minute) * 60 + second) * 1000 + millis;
        return at == to || (at + 1 == to && text[at] == 'Z') ? local : removeOffset(local, text, at, to);
    }

    private static long removeOffset(long local, byte[] text, int from, int to) {
        int length = to - from;
        if ((text[from] != '+' && text[from] != '-')
                || !(length == 3 || length == 5 || (length == 6 && text[from + 3] == ':'))) {
            return UNREADABLE;
        }
        int hours = twoDigits(text, from + 1);
        int minutes = length == 3 ? 0 : twoDigits(text, to - 2);
        if ((hours | minutes) < 0 || hours > 23 || minutes > 59) {
            return UNREADABLE;
        }
        long offset = (hours * 60L + minutes) * 60_000;
        return text[from] == '+' ? local - offset : local + offset;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** Negative unless both are digits. */
    private static int twoDigits(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens * 10 + ones) | (tens | ones | 9 - tens | 9 - ones) >> 31;
    }

    private static int epochDay(int year, int month, int day) {
        int years = year + 400 - (month <= 2 ? 1 : 0);
        int daysBeforeMonth = (153 * (month <= 2 ? month + 9 : month - 3) + 2) / 5;
        return years * 365 + years / 4 - years / 100 + years / 400 + daysBeforeMonth + day - 1 - EPOCH_DAY;
    }

    /** Whether the year has four digits. */
    public static boolean canWrite(long time) {
        return time >= YEAR_0 && time < YEAR_10000;
    }

    /** Writes {@link #LENGTH} bytes for a time that {@link #canWrite} accepts. */
    public static void write(long time, byte[] text, int at) {
        int quarterDays = 4 * ((int) Math.floorDiv(time, DAY) + EPOCH_DAY) + 3;
        int quarterDaysOfCentury = quarterDays % DAYS_IN_400_YEARS | 3;
        int dayOfYear = quarterDaysOfCentury % 1461 / 4;
        int monthsFromMarch = (5 * dayOfYear + 2) / 153;
        int year = quarterDays / DAYS_IN_400_YEARS * 100 + quarterDaysOfCentury / 1461 + monthsFromMarch / 10 - 400;
        int millis = (int) Math.floorMod(time, DAY);
        writeTwoDigits(year / 100, text, at);
        writeField(year % 100, '-', text, at + 2);
        writeField((monthsFromMarch + 2) % 12 + 1, '-', text, at + 5);
        writeField(dayOfYear - (153 * monthsFromMarch + 2) / 5 + 1, 'T', text, at + 8);
        writeField(millis / 3_600_000, ':', text, at + 11);
        writeField(millis / 60_000 % 60, ':', text, at + 14);
        writeField(millis / 1000 % 60, '.', text, at + 17);
        text[at + 20] = (byte) ('0' + millis / 100 % 10);
        writeField(millis % 100, 'Z', text, at + 21);
    }

    private static void writeField(int value, char after, byte[] text, int at) {
        writeTwoDigits(value, text, at);
        text[at + 2] = (byte) after;
    }

    private static void writeTwoDigits(int value, byte[] text, int at) {
        text[at] = (byte) ('0' + value / 10);
        text[at + 1] = (byte) ('0' + value % 10);
    }
}
