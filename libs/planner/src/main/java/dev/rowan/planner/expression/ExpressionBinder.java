package dev.rowan.planner.expression;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Resolves the names of a parsed expression and checks its types. */
final class ExpressionBinder {
    /** Each round binds a fold's body again, so folds within folds multiply the work. */
    private static final int MAX_FOLD_DEPTH = 8;

    private final String text;
    private int foldDepth;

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
        if (arguments.size() < call.arguments().size()) {
            arguments.addFirst(bindLambda(call, arguments, scope));
        }
        try {
            return apply(call.function(), arguments, scope);
        } catch (RowanException e) {
            throw DruidExpression.fault(text, call.position(), e.getMessage());
        }
    }

    private static Expr apply(String function, List<Expr> arguments, Scope scope) {
        if (function.equals("now") && arguments.isEmpty()) {
            return Expr.of(scope.now());
        }
        if (function.equals("lookup") && arguments.size() > 1) {
            if (!(arguments.get(1) instanceof Expr.Literal(String name, _))) {
                throw RowanException.invalid("The second argument of [lookup] must be a lookup's name, in quotes");
            }
            arguments.set(1, scope.lookupLiteral(name));
        }
        return Functions.call(function, arguments);
    }

    /** A parameter stands for an element of the matching argument, except for a fold's last: its accumulator. */
    private Expr bindLambda(Syntax.Call call, List<Expr> arguments, Scope scope) {
        Syntax.Lambda lambda = (Syntax.Lambda) call.arguments().getFirst();
        if (lambda.parameters().size() > arguments.size()) {
            throw DruidExpression.fault(text, call.position(), "The lambda has more parameters than it has inputs");
        }
        List<DataType> types = Expr.typesOf(arguments);
        types.replaceAll(DataType::elementOrSelf);
        if (!call.function().endsWith("fold") || arguments.isEmpty()) {
            return bindBody(lambda, types, scope);
        }
        if (++foldDepth > MAX_FOLD_DEPTH) {
            throw DruidExpression.fault(text, call.position(), "More than " + MAX_FOLD_DEPTH + " nested folds");
        }
        int last = arguments.size() - 1;
        Expr.Lambda fold = Accumulators.bind(arguments.get(last), accumulator -> {
            types.set(last, accumulator);
            return bindBody(lambda, types, scope);
        });
        foldDepth--;
        arguments.set(last, Functions.cast(arguments.get(last), fold.type()));
        return fold;
    }

    private Expr.Lambda bindBody(Syntax.Lambda lambda, List<DataType> types, Scope scope) {
        List<Expr.Variable> parameters = new ArrayList<>();
        Map<String, Expr> byName = new HashMap<>();
        for (int i = 0; i < types.size(); i++) {
            // Druid lets a lambda leave out the parameters that it does not use.
            String name = i < lambda.parameters().size() ? lambda.parameters().get(i) : "unused " + i;
            parameters.add(new Expr.Variable(name, types.get(i)));
            byName.put(name, parameters.getLast());
        }
        return new Expr.Lambda(parameters, bind(lambda.body(), scope.with(byName::get)));
    }
}
