package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.array.NestedCasts;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code cast(value, 'TYPE')} between scalars. */
public final class Cast implements ScalarFunction {
    private Cast() {}

    public static void register(FunctionRegistry registry) {
        registry.add("cast", new Cast()).takesLists();
        registry.strict("to_boolean", DataType.LONG, Parameter.ANY, Conversions::isTrue).predicate();
    }

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2);
        Expr value = arguments.get(0);
        DataType target = DataType.parse(arguments.text(1));
        if (value.type().equals(target) || Arguments.isNull(value)) {
            return Functions.cast(value, target);
        }
        if (!NestedCasts.canCast(value.type(), target)) {
            throw arguments.error("cannot convert " + value.type() + " to " + target);
        }
        return arguments.call(target, value, Expr.of(target.toString()));
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return call.arguments().getFirst().type().isNumeric() && call.type().isFloatingPoint();
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Expr value = call.arguments().getFirst();
        DataType source = value.type();
        DataType target = call.type();
        if (!ExprCompiler.isScalar(source) || !ExprCompiler.isScalar(target)) {
            return NestedCasts.compile(value, target, compiler);
        }
        if (!source.isNumeric()) {
            return compiler.apply(new TextNumbers(target), List.of(value));
        }
        Evaluator input = compiler.evaluator(value);
        if (target.equals(DataType.STRING)) {
            return new NumberText(input, source);
        }
        if (target.equals(DataType.LONG)) {
            return batch -> toLongs((DoubleVector) input.evaluate(batch), batch.scratch());
        }
        Evaluator doubles = source.isFloatingPoint()
                ? input
                : batch -> toDoubles((LongVector) input.evaluate(batch), batch.scratch());
        return target.equals(DataType.DOUBLE)
                ? doubles
                : batch -> toFloats((DoubleVector) doubles.evaluate(batch), batch.scratch());
    }

    /** Booleans are often loaded as text, and Druid casts that text to 0 and 1. */
    static @Nullable Object withBooleans(@Nullable Object value) {
        return value instanceof String text && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))
                ? Boolean.valueOf(text)
                : value;
    }

    private static DoubleVector toDoubles(LongVector longs, Scratch scratch) {
        int size = longs.size();
        long[] values = longs.values();
        double[] results = scratch.doubles(size);
        if (longs.min() >= Integer.MIN_VALUE && longs.max() <= Integer.MAX_VALUE) {
            // Processors convert ints a register at a time, but most convert longs only one by one.
            for (int row = 0; row < size; row++) {
                results[row] = (int) values[row];
            }
        } else {
            for (int row = 0; row < size; row++) {
                results[row] = (double) values[row];
            }
        }
        return new DoubleVector(results, longs.nulls(), size);
    }

    private static DoubleVector toFloats(DoubleVector doubles, Scratch scratch) {
        int size = doubles.size();
        double[] values = doubles.values();
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = (float) values[row];
        }
        return new DoubleVector(results, doubles.nulls(), size);
    }

    private static LongVector toLongs(DoubleVector doubles, Scratch scratch) {
        int size = doubles.size();
        double[] values = doubles.values();
        long[] results = scratch.longs(size);
        byte[] notNumbers = null;
        for (int row = 0; row < size; row++) {
            double value = values[row];
            if (Conversions.fitsLong(value) || doubles.isNull(row)) {
                results[row] = (long) value;
            } else if (Double.isNaN(value)) {
                notNumbers = notNumbers == null ? new byte[size] : notNumbers;
                notNumbers[row] = 1;
            } else {
                results[row] = Conversions.truncate(value);
            }
        }
        return new LongVector(results, Nulls.union(doubles.nulls(), notNumbers, size, scratch), size);
    }
}
