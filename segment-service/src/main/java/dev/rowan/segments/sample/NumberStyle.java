package dev.rowan.segments.sample;

import dev.rowan.connectors.read.InputValues;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two ways to write 1234.5: either mark may come before the fraction, and the other then groups the digits. */
enum NumberStyle {
    POINT(".", ","),
    COMMA(",", ".");

    private static final int MAX_LENGTH = 400;
    private static final String OTHER_GROUP_MARKS = " '’\u00A0\u202F";

    final String decimal;
    private final String groupMarks;
    @SuppressWarnings("ImmutableEnumChecker")
    private final Pattern shape;

    NumberStyle(String decimal, String group) {
        this.decimal = decimal;
        groupMarks = "[" + group + OTHER_GROUP_MARKS + "]";
        shape = Pattern.compile(
                "^ *[-+]?(\\d+|[1-9]\\d{0,2}(%s\\d{3})+)?([%s]\\d+)?([eE][-+]?\\d+)? *$".formatted(
                        groupMarks, decimal));
    }

    /** The text as a load reads numbers, or null if it is no number in this style. */
    @Nullable String plain(String text) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        boolean isPlain = InputValues.parseNumber(text) != null;
        if (isPlain && (this == POINT || !text.contains("."))) {
            return text;
        }
        if (!shape.matcher(text).matches()) {
            return null;
        }
        String plain = text.replaceAll(groupMarks, "").replace(decimal, ".");
        return InputValues.parseNumber(plain) == null ? null : plain;
    }

    /** An expression that does the same. It leaves any other text for the load to read or refuse. */
    String plainExpression(String input) {
        return "if(regexp_like(%s, %s), replace(regexp_replace(%s, %s, ''), '%s', '.'), %s)".formatted(
                input, TypeGuess.quoted(shape.pattern(), '\''), input, TypeGuess.quoted(groupMarks, '\''), decimal,
                input);
    }
}
