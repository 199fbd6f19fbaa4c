package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.function.BiFunction;

/**
 * {@code mv_map}: a scalar expression for each value of multi-value strings. The body keeps its own type, so that a
 * call around this one can take it over, and becomes text only when it runs.
 */
final class MultiValueMap extends ApplyFunction {
    static final String NAME = "mv_map";

    MultiValueMap() {
        super(Arguments.ANY_NUMBER, true);
    }

    @Override
    DataType resultType(DataType body, DataType firstList) {
        return DataType.MULTI_STRING;
    }

    @Override
    BiFunction<Combinations, Scratch, Vector> compileBody(Expr body, ExprCompiler compiler) {
        Evaluator results = compiler.evaluator(Functions.cast(body, DataType.STRING));
        return (values, scratch) -> Elements.asMultiValues(values.listsOf(results.evaluate(values.batch())), scratch);
    }
}
