package dev.rowan.engine.function;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a call that is being bound, with the checks that most functions need. */
public record Arguments(String function, List<Expr> all) {
    public static final int ANY_NUMBER = Integer.MAX_VALUE;

    public int size() {
        return all.size();
    }

    public Expr get(int index) {
        return all.get(index);
    }

    public DataType type(int index) {
        return all.get(index).type();
    }

    /** The argument, converted as {@code cast} would. */
    public Expr as(int index, DataType type) {
        return Functions.cast(get(index), type);
    }

    public List<Expr> allAs(DataType type) {
        List<Expr> converted = new ArrayList<>(size());
        for (Expr argument : all) {
            converted.add(Functions.cast(argument, type));
        }
        return converted;
    }

    /** Whether the argument is missing or a null literal. */
    public boolean isAbsent(int index) {
        return index >= size() || isNull(get(index));
    }

    public static boolean isNull(Expr expression) {
        return expression instanceof Expr.Literal literal && literal.value() == null;
    }

    /** The value of an argument that must be a literal. Null where it is missing. */
    public @Nullable Object literal(int index) {
        if (index >= size()) {
            return null;
        }
        if (get(index) instanceof Expr.Literal literal) {
            return literal.value();
        }
        throw error("needs a literal as argument " + (index + 1));
    }

    /** The value of an argument that must be a string literal. */
    public String text(int index) {
        if (literal(index) instanceof String text) {
            return text;
        }
        throw error("needs a string literal as argument " + (index + 1));
    }

    public void expect(int count) {
        expect(count, count);
    }

    public void expect(int least, int most) {
        if (size() < least || size() > most) {
            String range = most == ANY_NUMBER ? "at least " + least : least + " to " + most;
            throw error("takes " + (least == most ? String.valueOf(least) : range) + " argument(s), not " + size());
        }
    }

    /** @param problem continues a sentence that starts with the function's name */
    public RowanException error(String problem) {
        return RowanException.invalid("Function [%s] %s", function, problem);
    }

    /** A call of this function on arguments that are ready. */
    public Expr.Call call(DataType result, List<Expr> arguments) {
        return new Expr.Call(function, arguments, result);
    }

    public Expr.Call call(DataType result, Expr... arguments) {
        return call(result, List.of(arguments));
    }

    /** A call on two or more operands. One alone stands for itself, and none for null. */
    public Expr combine(DataType type, List<Expr> operands) {
        if (operands.size() <= 1) {
            return operands.isEmpty() ? Expr.nullOf(type) : operands.getFirst();
        }
        return call(type, operands);
    }

    /** The narrowest type that holds all the expressions. Null literals count only where there is nothing else. */
    public static DataType commonType(List<Expr> expressions) {
        DataType common = null;
        for (Expr expression : expressions) {
            if (!isNull(expression)) {
                common = common == null ? expression.type() : DataType.wider(common, expression.type());
            }
        }
        if (common != null) {
            return common;
        }
        return expressions.isEmpty() ? DataType.STRING : expressions.getFirst().type();
    }
}
