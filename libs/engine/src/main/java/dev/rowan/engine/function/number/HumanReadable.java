package dev.rowan.engine.function.number;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers with a prefix such as K or Mi, to between zero and three decimal places. */
final class HumanReadable {
    private static final Parameter<Integer> PRECISION = Parameter.WHOLE.map(HumanReadable::precision).optional(2L);
    private static final String PREFIXES = "KMGTPE";

    private HumanReadable() {}

    static void register(FunctionRegistry registry) {
        registry.strict("human_readable_binary_byte_format", DataType.STRING, Parameter.WHOLE, PRECISION,
                (value, precision) -> format(value, precision, 1024, " B", "iB"));
        registry.strict("human_readable_decimal_byte_format", DataType.STRING, Parameter.WHOLE, PRECISION,
                (value, precision) -> format(value, precision, 1000, " B", "B"));
        registry.strict("human_readable_decimal_format", DataType.STRING, Parameter.WHOLE, PRECISION,
                (value, precision) -> format(value, precision, 1000, "", ""));
    }

    private static int precision(long places) {
        if (places < 0 || places > 3) {
            throw RowanException.invalid("The precision [%d] of a human-readable format must be from 0 to 3", places);
        }
        return (int) places;
    }

    private static String format(long value, int precision, int base, String plainUnit, String prefixedUnit) {
        if (value > -base && value < base) {
            return value + plainUnit;
        }
        int prefix = 0;
        long scale = base;
        for (; Math.abs(value / scale) >= base; scale *= base) {
            prefix++;
        }
        BigDecimal scaled =
                BigDecimal.valueOf(value).divide(BigDecimal.valueOf(scale), precision, RoundingMode.HALF_UP);
        return scaled.toPlainString() + " " + PREFIXES.charAt(prefix) + prefixedUnit;
    }
}
