package dev.rowan.engine.function.text;

/** {@code lookup(key, map[, missing])}, where the map is a JSON literal. */
final class Lookup implements ScalarFunction {
    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2, 3);
        if (!(arguments.literal(1) instanceof Map<?, ?>)) {
            throw arguments.error("needs a map as argument 2");
        }
        Expr found = arguments.call(DataType.STRING, arguments.as(0, DataType.STRING), arguments.get(1));
        return arguments.isAbsent(2) ? found : Functions.call("coalesce", found, arguments.as(2, DataType.STRING));
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Map<?, ?> map = (Map<?, ?>) Parameter.ANY.read(call.arguments().get(1));
        RowFunction body = values -> values.getFirst() instanceof String key ? Conversions.toText(map.get(key)) : null;
        return new BoxedFunction(this::bind, _ -> body).compile(call, compiler);
    }
}
