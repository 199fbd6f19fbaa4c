package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.Scope;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns the {@code compare} of an expression aggregator into a key to sort by. That can be done when it only ever
 * compares or subtracts one and the same function of {@code o1} and of {@code o2}.
 */
final class Comparators {
    private static final Set<String> RELATIONS = Set.of("<", "<=", ">", ">=", "==", "!=", "-");

    private final Expr.Column first;
    private final Expr.Column second;
    private final Set<Expr> keys = new HashSet<>();

    private Comparators(DataType type) {
        first = new Expr.Column(0, type);
        second = new Expr.Column(1, type);
    }

    /** The ascending order of the values. */
    static Steps.Ordering ordering(Clause compare, Expr value, Scope scope) {
        Comparators sides = new Comparators(value.type());
        Expr comparison = compare.expression(
                scope.with(_ -> Terms.NULL).with(List.of("o1", "o2"), List.of(sides.first, sides.second)));
        int whenLess = sides.sign(comparison, 0, 1);
        if (sides.keys.size() != 1 || whenLess * sides.sign(comparison, 1, 0) != -1) {
            throw compare.invalid("To be sorted by, it must compare the same function of o1 and o2, such as "
                    + "array_length(o1) - array_length(o2)");
        }
        return Steps.Ordering.of(sides.keys.iterator().next().replaceColumns(_ -> value), whenLess > 0);
    }

    /** What the comparison says when the keys are these numbers, or 0 if they do not settle it. */
    private int sign(Expr comparison, long firstKey, long secondKey) {
        Expr result = withKeys(comparison, List.of(Expr.of(firstKey), Expr.of(secondKey)));
        return result instanceof Expr.Literal(Number number, DataType _) ? (int) Math.signum(number.doubleValue()) : 0;
    }

    private Expr withKeys(Expr expression, List<Expr> numbers) {
        if (!(expression instanceof Expr.Call call) || call.columns().cardinality() < 2) {
            return expression;
        }
        if (RELATIONS.contains(call.function())) {
            Expr left = call.arguments().getFirst();
            Expr right = call.arguments().getLast();
            Expr key = left.replaceColumns(_ -> first);
            if (left.columns().cardinality() == 1
                    && right.columns().cardinality() == 1
                    && key.equals(right.replaceColumns(_ -> first))) {
                keys.add(key);
                return Functions.call(call.function(), key.equals(left) ? numbers : numbers.reversed());
            }
        }
        List<Expr> arguments = call.arguments().stream().map(argument -> withKeys(argument, numbers)).toList();
        return call.function().equals("cast")
                ? Functions.cast(arguments.getFirst(), call.type())
                : Functions.call(call.function(), arguments);
    }
}
