package dev.rowan.planner.sql.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.type.SqlType;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Reads the clauses that Druid adds to SQL, a token at a time. */
final class TokenCursor {
    private final QueryText query;
    private final SqlTokens tokens;
    private int at;
    private int counted;
    private int parametersBefore;

    TokenCursor(QueryText query, int at) {
        this.query = query;
        this.tokens = query.tokens();
        this.at = at;
    }

    int position() {
        return at;
    }

    void moveTo(int token) {
        at = token;
    }

    boolean take(char symbol) {
        boolean found = tokens.is(at, symbol);
        at += found ? 1 : 0;
        return found;
    }

    boolean take(String word) {
        boolean found = tokens.is(at, word);
        at += found ? 1 : 0;
        return found;
    }

    void expect(char symbol) {
        if (!take(symbol)) {
            throw error("Expected [" + symbol + "]");
        }
    }

    void expect(String word) {
        if (!take(word)) {
            throw error("Expected [" + word + "]");
        }
    }

    /** A word, or anything in double quotes. */
    String name(String what) {
        if (!tokens.isName(at)) {
            throw error("Expected " + what);
        }
        return tokens.text(at++);
    }

    /** A literal, a parameter or an array of those, as the boxed value that JSON would give. */
    @Nullable Object value() {
        if (!take("ARRAY")) {
            return scalar();
        }
        List<@Nullable Object> elements = new ArrayList<>();
        expect('[');
        do {
            elements.add(scalar());
        } while (take(','));
        expect(']');
        return elements;
    }

    private @Nullable Object scalar() {
        if (tokens.is(at, '?')) {
            SqlValue value = parameter();
            return value.type().equals(SqlType.BOOLEAN) && value.value() instanceof Long flag
                    ? (Object) (flag != 0)
                    : value.value();
        }
        if (tokens.is(at, "TRUE") || tokens.is(at, "FALSE")) {
            return tokens.is(at++, "TRUE");
        }
        if (tokens.is(at, "U") && tokens.is(at + 1, '&') && tokens.is(at + 2, SqlToken.Kind.STRING)) {
            return unicodeText();
        }
        SqlTokens.Literal literal = tokens.literal(at);
        if (literal == null) {
            throw error("Expected a literal or a parameter");
        }
        at = literal.next();
        return literal.value().value();
    }

    /** Druid's console writes any text that is not plain ASCII in this way. */
    private String unicodeText() {
        try {
            SqlLiteral text = SqlLiteral.createCharString(tokens.text(at + 2), "UTF16", SqlParserPos.ZERO);
            String unescaped = text.unescapeUnicode('\\').getValueAs(String.class);
            at += 3;
            return unescaped;
        } catch (CalciteException _) {
            throw error("A backslash in a Unicode literal must be doubled, or followed by four hexadecimal digits");
        }
    }

    private SqlValue parameter() {
        for (; counted < at; counted++) {
            parametersBefore += tokens.is(counted, '?') ? 1 : 0;
        }
        if (parametersBefore >= query.parameters().size()) {
            throw error("No value is bound for parameter [" + (parametersBefore + 1) + "]");
        }
        at++;
        return query.parameters().get(parametersBefore);
    }

    /** Runs a step whose refusals have no position, and gives them that of the token. */
    <T> T blaming(int token, Supplier<T> step) {
        return tokens.blaming(token, step);
    }

    RowanException error(String message) {
        return tokens.errorAt(at, message);
    }
}
