package dev.rowan.planner.sql.text;

import dev.rowan.planner.sql.text.SqlToken.Kind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What comes before a query: {@code SET} statements, and then perhaps {@code EXPLAIN PLAN FOR}.
 *
 * @param firstToken where the query itself starts
 */
public record Preamble(Map<String, @Nullable Object> settings, boolean explain, int firstToken) {
    public static Preamble read(SqlTokens tokens) {
        Map<String, @Nullable Object> settings = new HashMap<>();
        int at = 0;
        while (tokens.is(at, "SET")) {
            at = readSetting(tokens, at + 1, settings);
        }
        boolean explain = tokens.is(at, "EXPLAIN") && tokens.is(at + 1, "PLAN") && tokens.is(at + 2, "FOR");
        return new Preamble(settings, explain, explain ? at + 3 : at);
    }

    private static int readSetting(SqlTokens tokens, int name, Map<String, @Nullable Object> settings) {
        if (!tokens.is(name + 1, '=') || !(tokens.is(name, Kind.WORD) || tokens.is(name, Kind.OTHER))) {
            throw tokens.errorAt(name, "SET must be followed by a name, = and a literal");
        }
        int end = name + 3;
        SqlTokens.Literal literal = tokens.literal(name + 2);
        if (literal != null) {
            settings.put(tokens.text(name), literal.value().value());
            end = literal.next();
        } else if (tokens.is(name + 2, "TRUE") || tokens.is(name + 2, "FALSE")) {
            settings.put(tokens.text(name), tokens.is(name + 2, "TRUE"));
        } else {
            throw tokens.errorAt(name + 2, "The value of [" + tokens.text(name) + "] must be a literal");
        }
        if (!tokens.is(end, ';')) {
            throw tokens.errorAt(end, "A SET statement must be followed by a semicolon and a query");
        }
        return end + 1;
    }
}
