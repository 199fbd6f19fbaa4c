package dev.rowan.engine.function.array;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Builds and rewrites lambdas. */
public final class Lambdas {
    /** An accumulator can widen only a few times: long, double, string, array. */
    private static final int MAX_WIDENINGS = 4;

    private Lambdas() {}

    /**
     * Calls a function that takes a lambda, such as {@code map} or {@code fold}.
     *
     * @param body binds the lambda's body to its typed parameters; it may be asked more than once
     * @param arguments the arguments after the lambda
     */
    public static Expr call(
            String function, List<String> names, Function<List<Expr.Variable>, Expr> body, List<Expr> arguments) {
        if (names.size() != arguments.size() || names.isEmpty()) {
            throw RowanException.invalid(
                    "Function [%s] needs one lambda parameter for each of its other arguments", function);
        }
        boolean folds = function.endsWith("fold");
        List<Expr.Variable> parameters = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            parameters.add(new Expr.Variable(names.get(i), arguments.get(i).type().elementOrSelf()));
        }
        List<Expr> all = new ArrayList<>(arguments);
        if (folds) {
            all.addFirst(withAccumulator(arguments.getLast().type(), type -> {
                parameters.set(names.size() - 1, new Expr.Variable(names.getLast(), type));
                return new Expr.Lambda(parameters, body.apply(List.copyOf(parameters)));
            }));
        } else {
            all.addFirst(new Expr.Lambda(parameters, body.apply(List.copyOf(parameters))));
        }
        return Functions.call(function, all);
    }

    /** The lambda for the narrowest type of accumulator that holds both the initial value and the lambda's results. */
    public static Expr.Lambda withAccumulator(DataType initial, Function<DataType, Expr.Lambda> lambdaForType) {
        DataType type = initial;
        for (int widenings = 0; widenings <= MAX_WIDENINGS; widenings++) {
            Expr.Lambda lambda = lambdaForType.apply(type);
            DataType wider = Arguments.isNull(lambda.body()) ? type : DataType.wider(type, lambda.type());
            if (wider.equals(type)) {
                return new Expr.Lambda(lambda.parameters(), Functions.cast(lambda.body(), type));
            }
            type = wider;
        }
        throw RowanException.invalid("The accumulator of a fold must keep one type, but it grows to %s", type);
    }

    /** The lambda's body with each parameter replaced by an expression of the same type. */
    public static Expr apply(Expr.Lambda lambda, List<? extends Expr> values) {
        Map<String, Expr> byName = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            byName.put(lambda.parameters().get(i).name(), values.get(i));
        }
        return substitute(lambda.body(), byName);
    }

    private static Expr substitute(Expr expression, Map<String, Expr> byName) {
        return switch (expression) {
            case Expr.Variable variable -> byName.getOrDefault(variable.name(), variable);
            case Expr.Call call -> new Expr.Call(
                    call.function(),
                    call.arguments().stream().map(argument -> substitute(argument, byName)).toList(),
                    call.type());
            case Expr.Lambda inner -> {
                Map<String, Expr> visible = new HashMap<>(byName);
                inner.parameters().forEach(parameter -> visible.remove(parameter.name()));
                yield new Expr.Lambda(inner.parameters(), substitute(inner.body(), visible));
            }
            case Expr.Column _, Expr.Literal _ -> expression;
        };
    }

    /** The body as a plain expression over the parameters, as its first columns, and then the input's columns. */
    public static Expr overColumns(Expr.Lambda lambda) {
        int shift = lambda.parameters().size();
        Expr shifted = lambda.replaceColumns(column -> new Expr.Column(column.index() + shift, column.type()));
        return apply((Expr.Lambda) shifted, Expr.columnsOf(Expr.typesOf(lambda.parameters())));
    }

    /**
     * A call of a function whose lambda takes the elements of one list. The parameter has a name that no query can
     * write, and that differs between functions, so that one may be built inside another.
     */
    static Expr overElements(String function, Expr list, UnaryOperator<Expr> body) {
        return call(function, List.of("$ " + function), parameters -> body.apply(parameters.getFirst()), List.of(list));
    }
}
