package dev.rowan.engine.function;

import dev.rowan.engine.function.operator.Cast;

/** The families of functions that make up the expression language. */
final class Library {
    private Library() {}

    static FunctionRegistry load() {
        FunctionRegistry registry = new FunctionRegistry();
        Cast.register(registry);
        return registry;
    }
}
