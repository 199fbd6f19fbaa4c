package dev.rowan.engine.aggregate.sketch;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.BoxedFunction;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.RowFunction;
import dev.rowan.engine.function.sketch.SketchFamily;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.VectorBuilder;

/** The expressions that build a {@code hyperUnique} a value at a time, with the hashes that its aggregator uses. */
public final class HyperUniqueFunctions {
    private static final DataType TYPE = SketchFamily.HYPER_UNIQUE.type();

    private HyperUniqueFunctions() {}

    public static void register(FunctionRegistry registry) {
        registry.rewrite("hyper_unique", arguments -> {
            arguments.expect(0);
            return new Expr.Literal(SketchAggregate.newHyperUnique().serialize(), TYPE);
        });
        registry.add("hyper_unique_add", new BoxedFunction(HyperUniqueFunctions::bind, HyperUniqueFunctions::adder));
    }

    private static Expr bind(Arguments arguments) {
        arguments.expect(2);
        Expr value = ExprCompiler.isScalar(arguments.type(0)) ? arguments.get(0) : arguments.as(0, TYPE);
        return arguments.call(TYPE, value, arguments.as(1, TYPE));
    }

    private static RowFunction adder(Expr.Call call) {
        DataType type = call.arguments().getFirst().type();
        ValueKeys keys = new ValueKeys(SketchKey.COUPON, true);
        return values -> {
            HllState state = SketchAggregate.newHyperUnique();
            for (Object value : values) {
                if (value instanceof byte[] sketch) {
                    state.merge(sketch);
                } else if (value != null) {
                    VectorBuilder one = VectorBuilder.of(type, 1);
                    one.add(value);
                    state.add(keys.of(one.build(), Scratch.HEAP)[0]);
                }
            }
            return state.serialize();
        };
    }
}
