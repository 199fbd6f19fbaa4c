package dev.rowan.planner.sql.function;

import dev.rowan.engine.expr.Expr;
import dev.rowan.planner.sql.type.SqlType;

/** An engine expression, and what SQL takes it for. */
public record Operand(Expr value, SqlType type) {
    boolean isText() {
        return type.equals(SqlType.VARCHAR);
    }

    boolean isNull() {
        return value instanceof Expr.Literal literal && literal.value() == null;
    }
}
