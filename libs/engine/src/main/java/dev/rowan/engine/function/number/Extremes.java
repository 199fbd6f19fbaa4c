package dev.rowan.engine.function.number;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.BoxedFunction;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Kernel;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code greatest} and {@code least}, which pass over nulls. */
record Extremes(boolean greatest) implements ScalarFunction {
    static void register(FunctionRegistry registry) {
        registry.add("greatest", new Extremes(true));
        registry.add("least", new Extremes(false));
    }

    @Override
    public Expr bind(Arguments arguments) {
        DataType type = Arguments.commonType(arguments.all());
        List<Expr> candidates = arguments.allAs(type);
        candidates.removeIf(Arguments::isNull);
        return arguments.combine(type, candidates);
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return call.type().isNumeric();
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        if (!call.type().isNumeric()) {
            return new BoxedFunction(this::bind, _ -> this::ofValues).compile(call, compiler);
        }
        Kernel kernel = (inputs, _, scratch) -> {
            LongVector best = OrderedDoubles.encode(inputs[0], scratch);
            for (int i = 1; i < inputs.length; i++) {
                best = ofPair(best, OrderedDoubles.encode(inputs[i], scratch), scratch);
            }
            return OrderedDoubles.decode(best, call.type(), scratch);
        };
        return compiler.apply(kernel, call.arguments());
    }

    private @Nullable Object ofValues(List<@Nullable Object> values) {
        Object best = null;
        for (Object value : values) {
            if (value != null && (best == null || (ValueOrder.compare(value, best) > 0) == greatest)) {
                best = value;
            }
        }
        return best;
    }

    private LongVector ofPair(LongVector left, LongVector right, Scratch scratch) {
        int size = left.size();
        long[] first = left.values();
        long[] second = right.values();
        long[] results = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            results[row] = greatest ? Math.max(first[row], second[row]) : Math.min(first[row], second[row]);
        }
        byte[] nulls = null;
        if (left.nulls() != null || right.nulls() != null) {
            nulls = scratch.bytes(size);
            for (int row = 0; row < size; row++) {
                nulls[row] = (byte) (left.isNull(row) && right.isNull(row) ? 1 : 0);
                if (left.isNull(row) != right.isNull(row)) {
                    results[row] = left.isNull(row) ? second[row] : first[row];
                }
            }
        }
        return new LongVector(
                results, nulls, size, Math.min(left.min(), right.min()), Math.max(left.max(), right.max()));
    }
}
