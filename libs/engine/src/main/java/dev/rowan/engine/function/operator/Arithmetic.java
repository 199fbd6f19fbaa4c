package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.NumberKernels;
import dev.rowan.engine.type.DataType;

/** The arithmetic operators: exact on two longs, and otherwise on doubles. */
public final class Arithmetic {
    private Arithmetic() {}

    public static void register(FunctionRegistry registry) {
        registry.add("+", new NumericFunction(Arithmetic::bindSum, LongArithmetic::add, DoubleArithmetic::add));
        registry.add("-", NumericFunction.of(2, LongArithmetic::subtract, DoubleArithmetic::subtract));
        registry.add("*", NumericFunction.of(2, LongArithmetic::multiply, DoubleArithmetic::multiply));
        registry.add("/", NumericFunction.of(2, LongArithmetic::divide, DoubleArithmetic::divide));
        registry.add("%", NumericFunction.of(2, LongArithmetic::remainder, NumberKernels.doublePairs((x, y) -> x % y)));
        registry.add("^", NumericFunction.of(
                2, NumberKernels.longPairs(LongArithmetic::power), NumberKernels.doublePairs(Math::pow)));
        registry.add("negate", NumericFunction.of(1, LongArithmetic::negate, DoubleArithmetic::negate));
        registry.add("abs", NumericFunction.of(1, LongArithmetic::abs, DoubleArithmetic::abs));
        registry.doubles("sqrt", DoubleArithmetic::squareRoot);
        registry.doubles("floor", DoubleArithmetic::floor);
        registry.doubles("ceil", DoubleArithmetic::ceiling);
        registry.rewrite("div", arguments -> {
            arguments.expect(2);
            return Functions.cast(Functions.call("/", arguments.all()), DataType.LONG);
        });
        registry.rewrite("safe_divide", arguments -> {
            arguments.expect(2);
            Expr nonZero = Relation.NOT_EQUAL.call(arguments.get(1), Expr.of(0L));
            return Functions.call("/", arguments.get(0), Functions.call("case_searched", nonZero, arguments.get(1)));
        });
    }

    private static Expr bindSum(Arguments arguments) {
        arguments.expect(2);
        boolean texts = arguments.type(0).equals(DataType.STRING) && arguments.type(1).equals(DataType.STRING);
        return texts ? Functions.call("concat", arguments.all()) : NumericFunction.bindNumbers(arguments);
    }
}
