package dev.rowan.planner.sql.function;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.List;

/**
 * One call of a routine, with its arguments converted to the declared kinds.
 *
 * @param slots the values that were lifted out of the statement
 */
public record Invocation(String name, List<Operand> operands, Session session, List<SqlValue> slots) {
    private static final int MAX_REPEATED_NODES = 20_000;

    /** Checks an argument that a routine uses more than once. Nesting such routines doubles the size each time. */
    static Expr repeatable(Expr argument) {
        if (sizeOf(argument) > MAX_REPEATED_NODES) {
            throw RowanException.invalid("The expression expands to more than %d terms", MAX_REPEATED_NODES);
        }
        return argument;
    }

    private static int sizeOf(Expr expression) {
        return expression instanceof Expr.Call call ? 1 + call.arguments().stream().mapToInt(Invocation::sizeOf).sum() : 1;
    }

    int size() {
        return operands.size();
    }

    Expr get(int index) {
        return operands.get(index).value();
    }

    /** The argument, unless it is left out or is a null literal. */
    Expr getOr(int index, Expr absent) {
        return index < size() && !operands.get(index).isNull() ? get(index) : absent;
    }

    Expr zone(int index) {
        return getOr(index, session.zoneName());
    }

    List<Expr> values() {
        List<Expr> values = new ArrayList<>(size());
        operands.forEach(operand -> values.add(operand.value()));
        return values;
    }

    List<Expr> unified() {
        return Casts.unify(operands, session);
    }

    String text(int index) {
        if (get(index) instanceof Expr.Literal literal && literal.value() instanceof String text) {
            return text;
        }
        throw RowanException.invalid("Argument %d of %s must be a string literal", index + 1, name);
    }
}
