package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.function.BiFunction;

/** {@code map} and {@code cartesian_map}. */
final class MapFunction extends ApplyFunction {
    MapFunction(int mostLists) {
        super(mostLists, false);
    }

    @Override
    Expr bindBody(Expr body) {
        return ArrayFunctions.asElement(body);
    }

    @Override
    DataType resultType(DataType body, DataType firstList) {
        return DataType.arrayOf(body);
    }

    @Override
    BiFunction<Combinations, Scratch, Vector> compileBody(Expr body, ExprCompiler compiler) {
        Evaluator results = compiler.evaluator(body);
        return (combinations, _) -> combinations.listsOf(results.evaluate(combinations.batch()));
    }
}
