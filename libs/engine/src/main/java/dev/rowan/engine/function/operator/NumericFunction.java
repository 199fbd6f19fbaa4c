package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Kernel;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;

/** A function that gives a long where all its arguments are longs, and otherwise works on doubles. */
public record NumericFunction(Binder binder, Kernel longs, Kernel doubles) implements ScalarFunction {
    public static NumericFunction of(int arity, Kernel longs, Kernel doubles) {
        Binder binder = arguments -> {
            arguments.expect(arity);
            return bindNumbers(arguments);
        };
        return new NumericFunction(binder, longs, doubles);
    }

    static Expr bindNumbers(Arguments arguments) {
        DataType type = DataType.LONG;
        boolean anyNull = false;
        for (Expr argument : arguments.all()) {
            if (!ExprCompiler.isScalar(argument.type()) && argument.type().kind() != DataType.Kind.JSON) {
                throw arguments.error("takes numbers, not " + argument.type());
            }
            boolean untyped = Arguments.isNull(argument) && !argument.type().isNumeric();
            type = untyped || argument.type().equals(DataType.LONG) ? type : DataType.DOUBLE;
            anyNull |= Arguments.isNull(argument);
        }
        return anyNull ? Expr.nullOf(type) : arguments.call(type, arguments.allAs(type));
    }

    @Override
    public Expr bind(Arguments arguments) {
        return binder.bind(arguments);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        return compiler.apply(call.type().equals(DataType.LONG) ? longs : doubles, call.arguments());
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return call.type().isFloatingPoint();
    }
}
