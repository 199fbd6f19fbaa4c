package dev.rowan.engine.function.number;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.NumberKernels;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.operator.NumericFunction;
import dev.rowan.engine.type.DataType;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** The mathematical and bitwise functions, beyond those that the operators share kernels with. */
public final class MathFunctions {
    private static final Map<String, DoubleUnaryOperator> OF_ONE_DOUBLE = Map.ofEntries(
            Map.entry("acos", Math::acos),
            Map.entry("acosh", MathFunctions::acosh),
            Map.entry("asin", Math::asin),
            Map.entry("asinh", MathFunctions::asinh),
            Map.entry("atan", Math::atan),
            Map.entry("atanh", x -> (Math.log1p(x) - Math.log1p(-x)) / 2),
            Map.entry("cbrt", Math::cbrt),
            Map.entry("cos", Math::cos),
            Map.entry("cosh", Math::cosh),
            Map.entry("cot", x -> Math.cos(x) / Math.sin(x)),
            Map.entry("exp", Math::exp),
            Map.entry("expm1", Math::expm1),
            Map.entry("log", Math::log),
            Map.entry("log10", Math::log10),
            Map.entry("log1p", Math::log1p),
            Map.entry("nextup", Math::nextUp),
            Map.entry("rint", Math::rint),
            Map.entry("signum", Math::signum),
            Map.entry("sin", Math::sin),
            Map.entry("sinh", Math::sinh),
            Map.entry("tan", Math::tan),
            Map.entry("tanh", Math::tanh),
            Map.entry("todegrees", Math::toDegrees),
            Map.entry("toradians", Math::toRadians),
            Map.entry("ulp", Math::ulp));
    /** From here on, adding one to a number's square changes nothing. */
    private static final double HUGE = 0x1p28;

    private MathFunctions() {}

    public static void register(FunctionRegistry registry) {
        OF_ONE_DOUBLE.forEach((name, operator) -> registry.doubles(name, NumberKernels.doubles(operator)));
        registry.doublePairs("atan2", Math::atan2);
        registry.doublePairs("copysign", Math::copySign);
        registry.doublePairs("hypot", Math::hypot);
        registry.doublePairs("nextafter", Math::nextAfter);
        registry.doublePairs("pow", Math::pow);
        registry.doublePairs("remainder", Math::IEEEremainder);
        registry.doublePairs("scalb", (x, exponent) -> Math.scalb(x, (int) exponent));
        registry.strict("getexponent", DataType.LONG, Parameter.REAL, Math::getExponent);
        registry.rewrite("pi", arguments -> {
            arguments.expect(0);
            return Expr.of(Math.PI);
        });
        registry.add("max",
                NumericFunction.of(2, NumberKernels.longPairs(Math::max), NumberKernels.doublePairs(Math::max)));
        registry.add("min",
                NumericFunction.of(2, NumberKernels.longPairs(Math::min), NumberKernels.doublePairs(Math::min)));
        Extremes.register(registry);
        Rounding.register(registry);
        HumanReadable.register(registry);
        Addresses.register(registry);
        registerBitwise(registry);
    }

    private static void registerBitwise(FunctionRegistry registry) {
        registry.longPairs("bitwiseand", (x, y) -> x & y);
        registry.longPairs("bitwiseor", (x, y) -> x | y);
        registry.longPairs("bitwisexor", (x, y) -> x ^ y);
        registry.longPairs("bitwiseshiftleft", (x, y) -> x << y);
        registry.longPairs("bitwiseshiftright", (x, y) -> x >> y);
        registry.longs("bitwisecomplement", x -> ~x);
        registry.strict("bitwiseconvertdoubletolongbits", DataType.LONG, Parameter.REAL, Double::doubleToLongBits);
        registry.strict("bitwiseconvertlongbitstodouble", DataType.DOUBLE, Parameter.WHOLE, Double::longBitsToDouble);
    }

    private static double asinh(double x) {
        double size = Math.abs(x);
        double result = size > HUGE
                ? Math.log(size) + Math.log(2)
                : Math.log1p(size + size * size / (1 + Math.hypot(1, size)));
        return Math.copySign(result, x);
    }

    private static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        return x > HUGE ? Math.log(x) + Math.log(2) : Math.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }
}
