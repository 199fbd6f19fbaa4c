package dev.rowan.engine.function.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.TextLimit;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ObjectVector;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code format(pattern, values...)}, by the rules of {@link String#format}. */
final class Format {
    /** The width and precision of a specifier, which decide how much it writes. */
    private static final java.util.regex.Pattern SPECIFIER =
            java.util.regex.Pattern.compile("%(?:\\d++\\$)?+[-#+ 0,(<]*+(\\d*+)(?:\\.(\\d++))?");

    private Format() {}

    static Expr bind(Arguments arguments) {
        arguments.expect(1, Arguments.ANY_NUMBER);
        List<Expr> bound = new ArrayList<>(arguments.all());
        bound.set(0, arguments.as(0, DataType.STRING));
        return arguments.call(DataType.STRING, bound);
    }

    static @Nullable String apply(List<@Nullable Object> values) {
        if (!(values.getFirst() instanceof String pattern)) {
            return null;
        }
        List<@Nullable Object> operands = values.subList(1, values.size());
        long longest = 0;
        for (Object operand : operands) {
            longest = Math.max(longest, ObjectVector.bytesOf(operand));
        }
        double length = pattern.length();
        for (var specifiers = SPECIFIER.matcher(pattern); specifiers.find(); ) {
            length += (double) longest + size(specifiers.group(1)) + size(specifiers.group(2));
        }
        TextLimit.check("format", (long) length);
        try {
            return String.format(Locale.ENGLISH, pattern, operands.toArray());
        } catch (IllegalFormatException mismatch) {
            throw RowanException.invalid(
                    "Function [format] cannot apply [%s] to %s: %s", pattern, operands, mismatch.getMessage());
        }
    }

    private static double size(@Nullable String digits) {
        return digits == null || digits.isEmpty() ? 0 : Double.parseDouble(digits);
    }
}
