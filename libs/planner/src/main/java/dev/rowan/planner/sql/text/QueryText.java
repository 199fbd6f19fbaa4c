package dev.rowan.planner.sql.text;

import dev.rowan.planner.sql.type.SqlValue;
import java.util.List;

/** A query within a statement, and the values of its parameters. */
public record QueryText(SqlTokens tokens, int firstToken, List<SqlValue> parameters) {
    public LiteralLifter.Lifted asTemplate() {
        return LiteralLifter.liftAll(tokens, firstToken, parameters);
    }

    public LiteralLifter.Lifted asWritten() {
        return LiteralLifter.liftFew(tokens, firstToken, parameters);
    }
}
