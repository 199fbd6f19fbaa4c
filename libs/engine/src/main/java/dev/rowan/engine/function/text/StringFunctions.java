package dev.rowan.engine.function.text;

import static dev.rowan.engine.function.Parameter.COUNT;
import static dev.rowan.engine.function.Parameter.TEXT;
import static dev.rowan.engine.function.Parameter.WHOLE;
import static dev.rowan.engine.type.DataType.LONG;
import static dev.rowan.engine.type.DataType.STRING;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.TextLimit;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions on strings. As in Druid, positions count from zero, in UTF-16 code units. */
public final class StringFunctions {
    public static final Parameter<Locale> LOCALE =
            TEXT.map(tag -> Locale.forLanguageTag(tag.replace('_', '-'))).nullable("en");

    private static final Parameter<String> TRIMMED = TEXT.nullable(" ");

    private StringFunctions() {}

    public static void register(FunctionRegistry registry) {
        ByteFunctions.register(registry);
        LetterCase.register(registry);
        Like.register(registry);
        Regexes.register(registry);
        SortKeys.register(registry);
        registry.nullAware("format", Format::bind, Format::apply);
        registry.add("lookup", new Lookup());
        registry.strict("reverse", STRING, TEXT, text -> new StringBuilder(text).reverse().toString());
        registry.strict("strpos", LONG, TEXT, TEXT, COUNT.optional(0L), (text, part, from) -> text.indexOf(part, from));
        registry.strict("trim", STRING, TEXT, TRIMMED, (text, chars) -> trimEnd(trimStart(text, chars), chars));
        registry.strict("ltrim", STRING, TEXT, TRIMMED, StringFunctions::trimStart);
        registry.strict("rtrim", STRING, TEXT, TRIMMED, StringFunctions::trimEnd);
        registry.strict("repeat", STRING, TEXT, COUNT, StringFunctions::repeat);
        registry.strict("lpad", STRING, TEXT, COUNT, TEXT.optional(" "),
                (text, length, chars) -> pad("lpad", text, length, chars, true));
        registry.strict("rpad", STRING, TEXT, COUNT, TEXT.optional(" "),
                (text, length, chars) -> pad("rpad", text, length, chars, false));
        registry.strict("parse_long", LONG, TEXT, WHOLE.map(StringFunctions::radix).optional(10L),
                StringFunctions::parseLong);
        registry.strict("decode_base64_utf8", STRING, TEXT, StringFunctions::decodeBase64);
    }

    private static String trimStart(String text, String characters) {
        int start = 0;
        while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    private static String trimEnd(String text, String characters) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }

    private static @Nullable String repeat(String text, int times) {
        TextLimit.check("repeat", (long) text.length() * times);
        return times <= 0 ? null : text.repeat(times);
    }

    private static @Nullable String pad(String function, String text, int length, String filler, boolean atStart) {
        if (length <= 0) {
            return length == 0 ? null : "";
        }
        if (length <= text.length() || filler.isEmpty()) {
            return prefix(text, length);
        }
        int missing = TextLimit.check(function, length) - text.length();
        String padding = prefix(filler.repeat(Math.ceilDiv(missing, filler.length())), missing);
        return atStart ? padding + text : text + padding;
    }

    /** A character that would be cut in two is kept whole. */
    private static String prefix(String text, int length) {
        if (length >= text.length()) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length + 1 : length);
    }

    private static int radix(long radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) {
            throw RowanException.invalid("Function [parse_long] needs a radix from 2 to 36, not [%d]", radix);
        }
        return (int) radix;
    }

    private static @Nullable Long parseLong(String text, int radix) {
        int start = radix == 16 && text.regionMatches(true, 0, "0x", 0, 2) ? 2 : 0;
        if (start == text.length() || Character.digit(text.charAt(text.length() - 1), radix) < 0) {
            return null;
        }
        try {
            return Long.parseLong(text, start, text.length(), radix);
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    private static String decodeBase64(String text) {
        try {
            return new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw RowanException.invalid("Function [decode_base64_utf8] cannot decode [%s]", text);
        }
    }
}
