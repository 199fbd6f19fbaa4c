package dev.rowan.engine.function.number;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.NumberKernels;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.operator.NumericFunction;
import dev.rowan.engine.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;

/**
 * {@code round(x[, places])}, which takes halves away from zero, and {@code truncate}. Both go by the decimal digits
 * that a double prints as, so 1.005 rounds to 1.01.
 */
final class Rounding {
    /** No double has a digit further than this from the decimal point. */
    private static final int MAX_PLACES = 400;
    /** The powers of ten that are exact as doubles. */
    private static final double[] SCALES = DoubleStream.iterate(1, scale -> scale * 10).limit(23).toArray();
    /** Below this, a whole number or a half has at most 15 digits, which a double always prints back. */
    private static final double PRECISE_LIMIT = 1e14;

    private final RoundingMode mode;

    private Rounding(RoundingMode mode) {
        this.mode = mode;
    }

    static void register(FunctionRegistry registry) {
        registry.add("round", new Rounding(RoundingMode.HALF_UP).function());
        registry.add("truncate", new Rounding(RoundingMode.DOWN).function());
    }

    private ScalarFunction function() {
        return new NumericFunction(
                Rounding::bind, NumberKernels.longPairs(this::roundLong), NumberKernels.doublePairs(this::roundDouble));
    }

    private static Expr bind(Arguments arguments) {
        arguments.expect(1, 2);
        DataType type = arguments.type(0).equals(DataType.LONG) ? DataType.LONG : DataType.DOUBLE;
        Expr places = arguments.size() == 1 ? Expr.of(0L) : arguments.get(1);
        if (type.equals(DataType.LONG) && places instanceof Expr.Literal(Long count, DataType _) && count >= 0) {
            return arguments.get(0);
        }
        return arguments.call(type, arguments.as(0, type), Functions.cast(places, type));
    }

    private long roundLong(long value, long places) {
        BigDecimal rounded = BigDecimal.valueOf(value).setScale(Math.clamp(places, -MAX_PLACES, 0), mode);
        try {
            return rounded.longValueExact();
        } catch (ArithmeticException overflow) {
            throw RowanException.invalid("Long overflow in rounding [%d] to [%d] places", value, places);
        }
    }

    private double roundDouble(double value, double wantedPlaces) {
        int places = Math.clamp((long) wantedPlaces, -MAX_PLACES, MAX_PLACES);
        if (places >= 0 && places < SCALES.length) {
            double half = mode == RoundingMode.HALF_UP ? 0.5 : 0;
            double guess = Math.rint(Math.abs(value) * SCALES[places] + half);
            if (guess < PRECISE_LIMIT) {
                // Dividing gives the very double that prints as the least decimal that rounds to the guess.
                double whole = Math.abs(value) >= (guess - half) / SCALES[places] ? guess : guess - 1;
                return Math.copySign(whole / SCALES[places], value) + 0.0;
            }
        }
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? 0 : Math.copySign(Double.MAX_VALUE, value);
        }
        return BigDecimal.valueOf(value).setScale(places, mode).doubleValue();
    }
}
