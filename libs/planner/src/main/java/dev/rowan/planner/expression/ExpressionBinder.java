package dev.rowan.planner.expression;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.Lambdas;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves the names of a parsed expression and checks its types. */
final class ExpressionBinder {
    /** A fold's body is bound again when its accumulator widens, so folds within folds multiply the work. */
    private static final int MAX_LAMBDA_DEPTH = 8;

    private final String text;
    private int lambdaDepth;
    private @Nullable RowanException placed;

    ExpressionBinder(String text) {
        this.text = text;
    }

    Expr bind(Syntax syntax, Scope scope) {
        return switch (syntax) {
            case Syntax.Constant constant -> constant.value();
            case Syntax.Name name -> scope.column(name.name());
            case Syntax.Call call -> bindCall(call, scope);
            case Syntax.Lambda _ -> throw new IllegalStateException("A lambda is bound with its function");
        };
    }

    private Expr bindCall(Syntax.Call call, Scope scope) {
        List<Expr> arguments = new ArrayList<>(call.arguments().size());
        for (Syntax argument : call.arguments()) {
            if (!(argument instanceof Syntax.Lambda)) {
                arguments.add(bind(argument, scope));
            }
        }
        try {
            // A name that is worked out could be one when a spec's rights are checked, and another when it runs.
            if (call.function().equals("lookup") && call.arguments().size() > 1
                    && !(call.arguments().get(1) instanceof Syntax.Constant(Expr.Literal(String _, _)))) {
                throw RowanException.invalid("The second argument of [lookup] must be a lookup's name, in quotes");
            }
            return !call.arguments().isEmpty() && call.arguments().getFirst() instanceof Syntax.Lambda lambda
                    ? applyLambda(call.function(), lambda, arguments, scope)
                    : apply(call.function(), arguments, scope);
        } catch (RowanException e) {
            if (e.category() == RowanException.Category.FORBIDDEN) {
                throw e;
            }
            // A fault in a lambda's body has its position already.
            if (placed == null) {
                placed = DruidExpression.fault(text, call.position(), e.getMessage());
            }
            throw placed;
        }
    }

    private static Expr apply(String function, List<Expr> arguments, Scope scope) {
        if (function.equals("now") && arguments.isEmpty()) {
            return Expr.of(scope.now());
        }
        if (function.equals("lookup") && arguments.size() > 1
                && arguments.get(1) instanceof Expr.Literal(String name, _)) {
            arguments.set(1, scope.lookupLiteral(name));
        }
        return Functions.call(function, arguments);
    }

    private Expr applyLambda(String function, Syntax.Lambda lambda, List<Expr> arguments, Scope scope) {
        if (++lambdaDepth > MAX_LAMBDA_DEPTH) {
            throw RowanException.invalid("Lambdas nest more than %d levels deep", MAX_LAMBDA_DEPTH);
        }
        List<String> names = new ArrayList<>(lambda.parameters());
        // Druid lets a lambda leave out the parameters that it does not use.
        while (names.size() < arguments.size()) {
            names.add("unused " + names.size());
        }
        Expr result = Lambdas.call(
                function, names, variables -> bind(lambda.body(), scope.with(names, variables)), arguments);
        lambdaDepth--;
        return result;
    }
}
