package dev.rowan.planner.expression;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.List;
import java.util.function.Function;

/** Finds the type of a fold's accumulator, which Druid leaves open until it runs. */
public final class Accumulators {
    private Accumulators() {}

    /**
     * Gives the step of a fold, whose result has the type of its accumulator.
     *
     * @param step binds the step for an accumulator of the given type
     */
    public static Expr.Lambda bind(Expr initial, Function<DataType, Expr.Lambda> step) {
        // A null or an empty array says nothing of the type, so the narrowest is tried and the step widens it.
        DataType type = switch (initial) {
            case Expr.Literal(List<?> elements, _) when elements.isEmpty() -> DataType.arrayOf(DataType.LONG);
            case Expr.Literal(var value, _) when value == null -> DataType.LONG;
            default -> initial.type();
        };
        Expr.Lambda lambda = step.apply(type);
        DataType wider = DataType.wider(type, lambda.type());
        if (!wider.equals(type)) {
            lambda = step.apply(wider);
        }
        return new Expr.Lambda(lambda.parameters(), Functions.cast(lambda.body(), wider));
    }
}
