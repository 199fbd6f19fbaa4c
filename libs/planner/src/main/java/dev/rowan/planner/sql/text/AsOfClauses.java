package dev.rowan.planner.sql.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.schema.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The {@code FOR SYSTEM_TIME AS OF} clauses of a query. Each becomes a schema in front of its table's name before
 * Calcite sees the query, so that one cached plan serves every time at which the table had the same columns.
 */
public record AsOfClauses(QueryText query, List<Clause> clauses) {
    private static final int MAX_CLAUSES = 100;

    /** @param time a query of the one value */
    public record Clause(String schema, String table, QueryText time, Function<String, RowanException> refusal) {}

    public static AsOfClauses extract(QueryText query) {
        SqlTokens tokens = query.tokens();
        int first = next(tokens, query.firstToken());
        if (first < 0) {
            return new AsOfClauses(query, List.of());
        }
        List<Clause> clauses = new ArrayList<>();
        TextEdit edit = new TextEdit(query);
        TokenCursor cursor = new TokenCursor(query, first);
        for (int at = first; at >= 0; at = next(tokens, cursor.position())) {
            int start = startOfTable(tokens, at);
            if (clauses.size() == MAX_CLAUSES) {
                throw tokens.errorAt(at, "The statement has more than " + MAX_CLAUSES + " AS OF clauses");
            }
            cursor.moveTo(at + 2);
            cursor.expect("AS");
            cursor.expect("OF");
            int time = cursor.position();
            do {
                skipTerm(cursor, tokens);
            } while (cursor.take('+') || cursor.take('-'));
            QueryText value = new TextEdit(query)
                    .remove(query.firstToken(), at + 1)
                    .replace(at + 1, time, "SELECT")
                    .remove(cursor.position(), tokens.size())
                    .finish();
            Clause clause = new Clause(
                    "$" + clauses.size(), tokens.text(at - 1), value, message -> tokens.errorAt(time, message));
            clauses.add(clause);
            SqlToken name = tokens.get(at - 1);
            edit.replace(start, cursor.position(),
                    '"' + clause.schema() + "\"." + tokens.sql().substring(name.start(), name.end()));
        }
        return new AsOfClauses(edit.finish(), clauses);
    }

    private static int next(SqlTokens tokens, int from) {
        for (int at = from; at < tokens.size(); at++) {
            if (tokens.is(at, "FOR") && tokens.is(at + 1, "SYSTEM_TIME")) {
                return at;
            }
        }
        return -1;
    }

    private static int startOfTable(SqlTokens tokens, int clause) {
        int start = tokens.is(clause - 2, '.') ? clause - 3 : clause - 1;
        boolean named = tokens.isName(clause - 1)
                && tokens.isName(start)
                && (start == clause - 1 || tokens.text(start).equals(Schemas.DEFAULT));
        boolean starts = tokens.is(start - 1, "FROM") || tokens.is(start - 1, "JOIN")
                || tokens.is(start - 1, ',') || tokens.is(start - 1, '(');
        if (!named || !starts) {
            throw tokens.errorAt(
                    clause, "FOR SYSTEM_TIME must come right after the name of a stored table, before its alias");
        }
        return start;
    }

    /** A literal, a parameter, an interval, a call or anything in brackets. What follows may be an alias. */
    private static void skipTerm(TokenCursor cursor, SqlTokens tokens) {
        int at = cursor.position();
        SqlTokens.Literal literal = tokens.literal(at);
        if (literal != null) {
            cursor.moveTo(literal.next());
        } else if (cursor.take("INTERVAL")) {
            cursor.value();
            cursor.name("a unit of time");
        } else if (!cursor.take('?')) {
            if (!tokens.is(at, '(')) {
                cursor.name("a time, such as TIMESTAMP '2030-01-31 12:00:00'");
            }
            if (cursor.take('(')) {
                cursor.moveTo(WriteClauses.find(tokens, cursor.position(), token -> tokens.is(token, ')')));
                cursor.expect(')');
            }
        }
    }
}
