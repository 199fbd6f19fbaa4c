package dev.rowan.engine.function;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;

/** A function that evaluates all its arguments and hands their vectors to a kernel that keeps no state. */
public record KernelFunction(Binder binder, Kernel kernel, boolean harmless) implements ScalarFunction {
    @Override
    public Expr bind(Arguments arguments) {
        return binder.bind(arguments);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        return compiler.apply(kernel, call.arguments());
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return harmless;
    }
}
