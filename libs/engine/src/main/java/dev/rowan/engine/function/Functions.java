package dev.rowan.engine.function;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.type.DataType;
import java.util.List;

/** Every scalar function, by the name that it has in Druid's expression language. */
public final class Functions {
    private Functions() {}

    public static Expr call(String name, Expr... arguments) {
        return call(name, List.of(arguments));
    }

    /** Checks the arguments, converts them where needed, and folds constants. */
    public static Expr call(String name, List<Expr> arguments) {
        throw RowanException.invalid("Unknown function [%s]", name);
    }

    /** Converts as Druid's {@code cast} does. Gives the expression itself where it has the type already. */
    public static Expr cast(Expr value, DataType type) {
        return value.type().equals(type) ? value : call("cast", value, Expr.of(type.toString()));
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
        throw new UnsupportedOperationException();
    }

    public static Selector selector(Expr condition) {
        throw new UnsupportedOperationException();
    }
}
