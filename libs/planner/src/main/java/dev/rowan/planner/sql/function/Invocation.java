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
