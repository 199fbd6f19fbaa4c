package dev.rowan.engine.function;

import dev.rowan.engine.function.array.ArrayFunctions;
import dev.rowan.engine.function.json.JsonFunctions;
import dev.rowan.engine.function.number.MathFunctions;
import dev.rowan.engine.function.operator.Arithmetic;
import dev.rowan.engine.function.operator.Cast;
import dev.rowan.engine.function.operator.Comparison;
import dev.rowan.engine.function.operator.Conditionals;
import dev.rowan.engine.function.operator.In;
import dev.rowan.engine.function.operator.Junction;
import dev.rowan.engine.function.operator.Logic;
import dev.rowan.engine.function.sketch.SketchFunctions;
import dev.rowan.engine.function.text.StringFunctions;
import dev.rowan.engine.function.time.TimeFunctions;

/** The families of functions that make up the expression language. */
final class Library {
    private Library() {}

    static FunctionRegistry load() {
        FunctionRegistry registry = new FunctionRegistry();
        Cast.register(registry);
        Arithmetic.register(registry);
        Comparison.register(registry);
        In.register(registry);
        Logic.register(registry);
        Junction.register(registry);
        Conditionals.register(registry);
        MathFunctions.register(registry);
        StringFunctions.register(registry);
        TimeFunctions.register(registry);
        ArrayFunctions.register(registry);
        JsonFunctions.register(registry);
        SketchFunctions.register(registry);
        return registry;
    }
}
