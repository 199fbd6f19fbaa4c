package dev.rowan.connectors.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** Reads the usual forms of numbers from bytes. Anything else is left to the slow path. */
final class Numerals {
    static final long NOT_A_LONG = Long.MIN_VALUE;

    private static final long ZEROS = 0x3030303030303030L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    /** Added to a byte, it sets the high bit of anything above 9. */
    private static final long ABOVE_NINE = 0x7676767676767676L;
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final int MAX_DIGITS = 19;
    /** A whole number of this many digits is an exact double, so dividing it by a power of ten rounds only once. */
    private static final int EXACT_DIGITS = 15;
    private static final double[] POWERS_OF_TEN =
            {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

    private Numerals() {}

    /** Digits after an optional minus, or else {@link #NOT_A_LONG}. */
    static long parseLong(byte[] bytes, int from, int to) {
        int minus = (((bytes[from] & 0xFF) ^ '-') - 1) >>> 31;
        int start = from + minus;
        long value = to - start <= Long.BYTES ? digits(bytes, start, to - start) : manyDigits(bytes, start, to);
        return value < 0 ? NOT_A_LONG : (value ^ -minus) + minus;
    }

    /** A finite decimal number, or else NaN. */
    static double parseDouble(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        int point = -1;
        long mantissa = 0;
        for (int at = start; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9 && at - start < EXACT_DIGITS) {
                mantissa = mantissa * 10 + digit;
            } else if (digit == '.' - '0' && point < 0) {
                point = at;
            } else {
                return parseAnyDouble(bytes, from, to);
            }
        }
        if (to - start < (point < 0 ? 1 : 2)) {
            return Double.NaN;
        }
        double value = mantissa / POWERS_OF_TEN[point < 0 ? 0 : to - point - 1];
        return start > from ? -value : value;
    }

    private static double parseAnyDouble(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            byte next = bytes[at];
            if ((next < '0' || next > '9') && next != '.' && next != '-' && next != '+' && (next | 0x20) != 'e') {
                return Double.NaN;
            }
        }
        try {
            double value = JavaDoubleParser.parseDouble(bytes, from, to - from);
            return Double.isFinite(value) ? value : Double.NaN;
        } catch (NumberFormatException _) {
            return Double.NaN;
        }
    }

    /** Up to eight digits at once, or a negative number. */
    private static long digits(byte[] bytes, int from, int length) {
        long digits = (ByteSearch.word(bytes, from) ^ ZEROS) << (Long.SIZE - length * Byte.SIZE);
        if (length <= 0 || ((digits | digits + ABOVE_NINE) & HIGH_BITS) != 0) {
            return -1;
        }
        digits = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        digits = (digits * 100 + (digits >>> 16)) & 0x0000FFFF0000FFFFL;
        return (digits * 10_000 + (digits >>> 32)) & 0xFFFFFFFFL;
    }

    /** Nineteen digits fit 64 bits, so a number that is too large comes out negative. */
    private static long manyDigits(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length > MAX_DIGITS) {
            return -1;
        }
        long top = length > 2 * Long.BYTES ? digits(bytes, from, length - 2 * Long.BYTES) : 0;
        int middleStart = Math.max(from, to - 2 * Long.BYTES);
        long middle = digits(bytes, middleStart, to - Long.BYTES - middleStart);
        long bottom = digits(bytes, to - Long.BYTES, Long.BYTES);
        return (top | middle | bottom) < 0 ? -1 : (top * EIGHT_DIGITS + middle) * EIGHT_DIGITS + bottom;
    }
}
