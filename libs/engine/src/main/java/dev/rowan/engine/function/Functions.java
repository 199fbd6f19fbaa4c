package dev.rowan.engine.function;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.array.MultiValueCalls;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Every scalar function, by the name that it has in Druid's expression language. */
public final class Functions {
    /** How deeply calls may nest. Expressions are walked by recursion, on stacks of the usual size. */
    public static final int MAX_DEPTH = 400;
    /** How many calls, columns and literals an expression may hold. An array literal counts as one. */
    public static final int MAX_TERMS = 1_000_000;

    private static final FunctionRegistry REGISTRY = Library.load();

    private Functions() {}

    public static Expr call(String name, Expr... arguments) {
        return call(name, List.of(arguments));
    }

    /** Checks the arguments, converts them where needed, and folds constants. */
    public static Expr call(String name, List<Expr> arguments) {
        Definition definition = definition(name);
        countTerms(arguments, 1, 0);
        Arguments given = new Arguments(name, arguments);
        Expr mapped = definition.mapsOverValues() ? MultiValueCalls.bind(given, definition.isPredicate()) : null;
        return mapped != null ? mapped : fold(definition.function().bind(given));
    }

    public static boolean exists(String name) {
        return REGISTRY.find(name) != null;
    }

    static Definition definition(String name) {
        Definition definition = REGISTRY.find(name);
        if (definition == null) {
            throw RowanException.invalid("Unknown function [%s]", name);
        }
        return definition;
    }

    private static int countTerms(List<Expr> expressions, int depth, int counted) {
        if (depth > MAX_DEPTH) {
            throw RowanException.invalid("An expression nests more than %d levels deep", MAX_DEPTH);
        }
        int terms = counted + expressions.size();
        if (terms > MAX_TERMS) {
            throw RowanException.invalid("An expression has more than %d terms", MAX_TERMS);
        }
        for (Expr expression : expressions) {
            if (expression instanceof Expr.Call call) {
                terms = countTerms(call.arguments(), depth + 1, terms);
            } else if (expression instanceof Expr.Lambda lambda) {
                terms = countTerms(List.of(lambda.body()), depth + 1, terms);
            }
        }
        return terms;
    }

    private static Expr fold(Expr bound) {
        // A sketch's bytes would make a literal that equals no other.
        if (!(bound instanceof Expr.Call call) || call.type().kind() == DataType.Kind.SKETCH) {
            return bound;
        }
        for (Expr argument : call.arguments()) {
            if (!(argument instanceof Expr.Literal)) {
                return call;
            }
        }
        try {
            Vector result = ExprCompiler.DIRECT.evaluator(call).evaluate(Batch.of(List.of(), 1, Scratch.HEAP));
            return new Expr.Literal(result.get(0), call.type());
        } catch (RowanException failure) {
            // It may sit in a branch that no row takes. If one does, it fails again then.
            return call;
        }
    }

    /** Binds every call afresh, which folds and normalises an expression whose columns have been replaced. */
    public static Expr simplify(Expr expression) {
        if (!(expression instanceof Expr.Call call)) {
            return expression;
        }
        List<Expr> arguments = new ArrayList<>(call.arguments().size());
        for (Expr argument : call.arguments()) {
            arguments.add(simplify(argument));
        }
        return cast(call(call.function(), arguments), call.type());
    }

    /** Converts as Druid's {@code cast} does. Gives the expression itself where it has the type already. */
    public static Expr cast(Expr value, DataType type) {
        if (value.type().equals(type)) {
            return value;
        }
        return Arguments.isNull(value) ? Expr.nullOf(type) : call("cast", value, Expr.of(type.toString()));
    }

    /** Whether the expression is known to give only 0, 1 or null. */
    public static boolean isPredicate(Expr expression) {
        if (expression instanceof Expr.Call call) {
            return definition(call.function()).isPredicate();
        }
        return expression.equals(Expr.Literal.TRUE)
                || expression.equals(Expr.Literal.FALSE)
                || expression.equals(Expr.nullOf(DataType.LONG));
    }

    /** The truth of a value of any type, as 0, 1 or null. */
    public static Expr condition(Expr value) {
        if (isPredicate(value)) {
            return value;
        }
        return value.type().isNumeric() ? call(">", value, Expr.of(0L)) : call("to_boolean", value);
    }

    /** True for no terms. */
    public static Expr and(List<Expr> terms) {
        return terms.isEmpty() ? Expr.Literal.TRUE : call("&&", terms);
    }

    /** False for no terms. */
    public static Expr or(List<Expr> terms) {
        return terms.isEmpty() ? Expr.Literal.FALSE : call("||", terms);
    }

    public static Evaluator evaluator(Expr expression) {
        return ExprCompiler.CACHING.evaluator(expression);
    }

    public static Selector selector(Expr condition) {
        return ExprCompiler.CACHING.selector(condition);
    }
}
