package dev.rowan.planner.sql;

import dev.rowan.planner.sql.text.LiteralLifter;
import dev.rowan.planner.sql.text.Preamble;
import dev.rowan.planner.sql.text.SqlTokens;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's SQL, read far enough to know its context. */
public final class SqlStatement {
    private final SqlTokens tokens;
    private final Preamble preamble;
    private final List<SqlValue> parameters = new ArrayList<>();
    private final Map<String, @Nullable Object> context;

    public SqlStatement(String sql, List<SqlParameter> parameters, Map<String, ? extends @Nullable Object> context) {
        this.tokens = new SqlTokens(sql);
        this.preamble = Preamble.read(tokens);
        for (SqlParameter parameter : parameters) {
            this.parameters.add(parameter.toValue(this.parameters.size() + 1));
        }
        this.context = new HashMap<>(context);
        this.context.putAll(preamble.settings());
    }

    /** The request's context, overridden by the statement's own {@code SET}s. */
    public Map<String, @Nullable Object> context() {
        return context;
    }

    boolean explain() {
        return preamble.explain();
    }

    LiteralLifter.Lifted asTemplate() {
        return LiteralLifter.liftAll(tokens, preamble.firstToken(), parameters);
    }

    LiteralLifter.Lifted asWritten() {
        return LiteralLifter.liftFew(tokens, preamble.firstToken(), parameters);
    }
}
