package dev.rowan.engine.function;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.ArrayList;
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
        List<Expr> varying = new ArrayList<>();
        int[] places = new int[count];
        for (int i = 0; i < count; i++) {
            if (call.arguments().get(i) instanceof Expr.Literal literal) {
                values[i] = literal.value();
            } else {
                places[varying.size()] = i;
                varying.add(call.arguments().get(i));
            }
        }
        List<@Nullable Object> row = Arrays.asList(values);
        boolean whole = call.type().equals(DataType.LONG);
        return compiler.applySlow(call.type(), varying, (vectors, size, _) -> {
            VectorBuilder results = VectorBuilder.of(call.type(), size);
            long textLength = 0;
            for (int position = 0; position < size; position++) {
                for (int i = 0; i < vectors.length; i++) {
                    values[places[i]] = vectors[i].get(position);
                }
                Object result = function.apply(row);
                if (result instanceof String text) {
                    textLength += text.length();
                    TextLimit.checkBatch(textLength);
                }
                results.add(whole && result instanceof Boolean flag ? Conversions.toLong(flag) : result);
            }
            return results.build();
        });
    }
}
