package dev.rowan.engine.function;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/** Druid's casts between boxed scalars. What cannot be converted becomes null. */
public final class Conversions {
    /** The least double that is greater than every long. */
    public static final double LONG_LIMIT = 0x1p63;

    private Conversions() {}

    /** Converts to LONG, FLOAT, DOUBLE or STRING. */
    public static @Nullable Object convert(@Nullable Object value, DataType type) {
        return switch (type.kind()) {
            case LONG -> toLong(value);
            case FLOAT -> toFloat(value);
            case DOUBLE -> toDouble(value);
            case STRING -> toText(value);
            case MULTI_STRING, ARRAY, JSON, SKETCH -> throw new IllegalArgumentException(type + " is not a scalar");
        };
    }

    /** Drops a fraction. A double that is too large is an error, while text that is too large is just not a long. */
    public static @Nullable Long toLong(@Nullable Object value) {
        Number number = toNumber(value);
        if (number instanceof Double real) {
            return real.isNaN() || (value instanceof String && !fitsLong(real)) ? null : truncate(real);
        }
        return (Long) number;
    }

    public static long truncate(double value) {
        if (!fitsLong(value)) {
            throw RowanException.invalid("The value [%s] is out of range for a LONG", value);
        }
        return (long) value;
    }

    public static boolean fitsLong(double value) {
        return value >= -LONG_LIMIT && value < LONG_LIMIT;
    }

    public static @Nullable Double toDouble(@Nullable Object value) {
        Number number = toNumber(value);
        return number == null ? null : number.doubleValue();
    }

    /** The nearest float, boxed as the engine boxes a FLOAT. */
    public static @Nullable Double toFloat(@Nullable Object value) {
        Number number = toNumber(value);
        return number == null ? null : (double) number.floatValue();
    }

    /** A Long where the value is a whole number that is written as one, otherwise a Double. */
    public static @Nullable Number toNumber(@Nullable Object value) {
        return switch (value) {
            case Long whole -> whole;
            case Double real -> real;
            case Integer whole -> Long.valueOf(whole);
            case Number other -> Double.valueOf(other.doubleValue());
            case Boolean flag -> Long.valueOf(flag ? 1 : 0);
            case String text -> parseNumber(text);
            case null, default -> null;
        };
    }

    private static @Nullable Number parseNumber(String text) {
        // Exceptions are slow, so most text that is not a number is turned away by its first and last characters.
        if (text.isEmpty()
                || "+-.0123456789NI".indexOf(text.charAt(0)) < 0
                || ".0123456789NydDfF".indexOf(text.charAt(text.length() - 1)) < 0) {
            return null;
        }
        try {
            double real = JavaDoubleParser.parseDouble(text);
            if (Math.abs(real) <= LONG_LIMIT && isWhole(text)) {
                return parseWhole(text, real);
            }
            return real;
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    private static Number parseWhole(String text, double nearest) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException justOutOfRange) {
            return nearest;
        }
    }

    private static boolean isWhole(String number) {
        for (int at = 0; at < number.length(); at++) {
            char next = number.charAt(at);
            if ((next < '0' || next > '9') && (at > 0 || next == '.')) {
                return false;
            }
        }
        return true;
    }

    /** Numbers are written as Java writes them. Lists and objects have no text. */
    public static @Nullable String toText(@Nullable Object value) {
        return value instanceof String || value instanceof Number || value instanceof Boolean ? value.toString() : null;
    }

    /** Like {@link #toText(Object)}, with no more digits for a FLOAT than a float has. */
    public static @Nullable String toText(@Nullable Object value, DataType source) {
        return value instanceof Double real && source.equals(DataType.FLOAT)
                ? Float.toString(real.floatValue())
                : toText(value);
    }

    /** A number is true when it is positive, and text when it says so. */
    public static boolean isTrue(@Nullable Object value) {
        return switch (value) {
            case Boolean flag -> flag;
            case Number number -> number.doubleValue() > 0;
            case String text -> Boolean.parseBoolean(text);
            case null, default -> false;
        };
    }
}
