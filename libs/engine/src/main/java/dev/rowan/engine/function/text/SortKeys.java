package dev.rowan.engine.function.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * {@code sort_key(text, ordering)}: a string whose order by code point is the order that one of Druid's string
 * comparators gives the text.
 */
final class SortKeys {
    private static final char END = '\u0001';
    /** Makes the exponent of any decimal a positive number of ten digits. */
    private static final long EXPONENT_BIAS = 5_000_000_000L;
    private static final int MAX_NUMBER_LENGTH = 1000;
    private static final List<String> QUALIFIERS = List.of("alpha", "beta", "milestone", "rc", "snapshot", "", "sp");
    private static final Map<String, String> QUALIFIER_ALIASES =
            Map.of("ga", "", "final", "", "release", "", "cr", "rc");
    private static final Map<String, String> NUMBERED_QUALIFIERS = Map.of("a", "alpha", "b", "beta", "m", "milestone");

    private interface Ordering {
        String keyOf(String text);
    }

    private SortKeys() {}

    static void register(FunctionRegistry registry) {
        Parameter<Ordering> ordering = Parameter.TEXT.map(SortKeys::ordering);
        Signature signature = Signature.of(DataType.STRING, Parameter.TEXT, ordering);
        Binder binder = arguments -> {
            arguments.expect(2);
            boolean natural = arguments.text(1).equalsIgnoreCase("lexicographic");
            return natural ? arguments.as(0, DataType.STRING) : signature.bind(arguments);
        };
        registry.add("sort_key", signature.boxed(binder, read -> ((Ordering) read[1]).keyOf((String) read[0])));
    }

    private static Ordering ordering(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "alphanumeric" -> SortKeys::alphanumeric;
            case "numeric" -> SortKeys::numeric;
            case "strlen" -> text -> count(text.length()) + text;
            case "version" -> SortKeys::version;
            default -> throw RowanException.invalid("Unknown ordering [%s]", name);
        };
    }

    /** The number of digits first, so that counts order as numbers do. */
    private static String count(int count) {
        String digits = Integer.toString(count);
        return (char) ('a' + digits.length()) + digits;
    }

    private static int endOfRun(String text, int start, IntPredicate belongs) {
        int end = start;
        while (end < text.length() && belongs.test(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static String wholeNumber(String text, int start, int end) {
        int significant = Math.min(end, endOfRun(text, start, digit -> digit == '0'));
        return count(end - significant) + text.substring(significant, end);
    }

    /** Runs of digits go by value and then by length, and come before the other runs, whose case is ignored. */
    private static String alphanumeric(String text) {
        StringBuilder key = new StringBuilder();
        for (int start = 0, end; start < text.length(); start = end) {
            boolean digits = isDigit(text.charAt(start));
            end = endOfRun(text, start, next -> isDigit(next) == digits);
            if (digits) {
                key.append('0').append(wholeNumber(text, start, end)).append(count(end - start));
            } else {
                key.append('1').append(LetterCase.fold(text.substring(start, end))).append(END);
            }
        }
        return key.toString();
    }

    /** Text that is not a number comes first. A number is its sign, then its exponent, then its digits. */
    private static String numeric(String text) {
        BigDecimal number = decimal(text);
        if (number == null || number.signum() == 0) {
            return number == null ? "0" + text : "2";
        }
        BigInteger unscaled = number.unscaledValue().abs();
        String digits = unscaled.bitLength() < Long.SIZE ? Long.toString(unscaled.longValue()) : unscaled.toString();
        int significant = digits.length();
        while (digits.charAt(significant - 1) == '0') {
            significant--;
        }
        String magnitude = (EXPONENT_BIAS + digits.length() - number.scale()) + digits.substring(0, significant);
        if (number.signum() > 0) {
            return "3" + magnitude;
        }
        StringBuilder key = new StringBuilder("1");
        magnitude.chars().forEach(digit -> key.append((char) ('0' + '9' - digit)));
        return key.append('~').toString();
    }

    private static @Nullable BigDecimal decimal(String text) {
        try {
            boolean isNumber = text.length() <= MAX_NUMBER_LENGTH && Conversions.toNumber(text) != null;
            return isNumber ? new BigDecimal(text) : null;
        } catch (NumberFormatException notDecimal) {
            return null;
        }
    }

    /** As Maven orders versions: numbers by value, trailing zeros ignored, and pre-releases before the release. */
    private static String version(String original) {
        String text = original.toLowerCase(Locale.ROOT);
        StringBuilder key = new StringBuilder();
        int zeros = 0;
        for (int start = 0, end; start < text.length(); start = end + (isSeparator(text, end) ? 1 : 0)) {
            boolean digits = isDigit(text.charAt(start));
            end = endOfRun(text, start, next -> next != '.' && next != '-' && isDigit(next) == digits);
            boolean dashed = start > 0 && text.charAt(start - 1) == '-';
            if (endOfRun(text, start, digit -> digit == '0') >= end) {
                zeros++;
                continue;
            }
            if (digits) {
                String zero = "3" + count(0);
                key.append(dashed ? "2" : zero.repeat(zeros) + "3").append(wholeNumber(text, start, end));
            } else {
                String word = text.substring(start, end);
                boolean numbered = end < text.length() && isDigit(text.charAt(end));
                word = numbered ? NUMBERED_QUALIFIERS.getOrDefault(word, word) : word;
                word = QUALIFIER_ALIASES.getOrDefault(word, word);
                key.append(word.isEmpty() ? "" : qualifier(word));
            }
            zeros = 0;
        }
        return key.append(qualifier("")).toString();
    }

    private static boolean isSeparator(String text, int at) {
        return text.startsWith(".", at) || text.startsWith("-", at);
    }

    private static String qualifier(String word) {
        int rank = QUALIFIERS.indexOf(word);
        return rank >= 0 ? "1" + rank : "1" + QUALIFIERS.size() + word + END;
    }
}
