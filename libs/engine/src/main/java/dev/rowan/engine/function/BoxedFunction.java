package dev.rowan.engine.function;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function that works a row at a time on boxed values: slow, but short to write.
 *
 * @param body makes the row function for a call, once for each worker
 */
public record BoxedFunction(Binder binder, Function<Expr.Call, RowFunction> body) implements ScalarFunction {
    @Override
    public Expr bind(Arguments arguments) {
        return binder.bind(arguments);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        RowFunction function = body.apply(call);
        int count = call.arguments().size();
        @Nullable Object[] values = new Object[count];
        @Nullable Evaluator[] inputs = new Evaluator[count];
        for (int i = 0; i < count; i++) {
            if (call.arguments().get(i) instanceof Expr.Literal literal) {
                values[i] = literal.value();
            } else {
                inputs[i] = compiler.evaluator(call.arguments().get(i));
            }
        }
        List<@Nullable Object> row = Arrays.asList(values);
        boolean whole = call.type().equals(DataType.LONG);
        return batch -> {
            @Nullable Vector[] vectors = new Vector[count];
            for (int i = 0; i < count; i++) {
                Evaluator input = inputs[i];
                vectors[i] = input == null ? null : input.evaluate(batch);
            }
            VectorBuilder results = VectorBuilder.of(call.type(), batch.size());
            long textLength = 0;
            for (int position = 0; position < batch.size(); position++) {
                for (int i = 0; i < count; i++) {
                    Vector vector = vectors[i];
                    if (vector != null) {
                        values[i] = vector.get(position);
                    }
                }
                Object result = function.apply(row);
                if (result instanceof String text) {
                    textLength += text.length();
                    TextLimit.checkBatch(textLength);
                }
                results.add(whole && result instanceof Boolean flag ? Conversions.toLong(flag) : result);
            }
            return results.build();
        };
    }
}
