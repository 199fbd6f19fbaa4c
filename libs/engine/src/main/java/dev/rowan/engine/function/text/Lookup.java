package dev.rowan.engine.function.text;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.BoxedFunction;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.RowFunction;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import java.util.Map;

/** {@code lookup(key, map[, missing])}, where the map is a JSON literal. */
final class Lookup implements ScalarFunction {
    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2, 3);
        if (!(arguments.literal(1) instanceof Map<?, ?>)) {
            throw arguments.error("needs a map as argument 2");
        }
        if (arguments.isAbsent(2)) {
            return arguments.call(DataType.STRING, arguments.as(0, DataType.STRING), arguments.get(1));
        }
        Expr found = Functions.call("lookup", arguments.get(0), arguments.get(1));
        return Functions.call("coalesce", found, arguments.as(2, DataType.STRING));
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Map<?, ?> map = (Map<?, ?>) Parameter.ANY.read(call.arguments().get(1));
        RowFunction body = values -> values.getFirst() instanceof String key ? Conversions.toText(map.get(key)) : null;
        return new BoxedFunction(this::bind, _ -> body).compile(call, compiler);
    }
}
