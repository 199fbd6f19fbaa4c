package dev.rowan.planner.sql.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.text.SqlToken.Kind;
import dev.rowan.planner.sql.type.SqlErrors;
import dev.rowan.planner.sql.type.SqlType;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A statement cut into tokens: just enough to find its literals and brackets. Calcite judges the syntax. */
public final class SqlTokens {
    static final int MAX_CHARACTERS = 16 << 20;
    private static final SqlToken OUTSIDE = new SqlToken(Kind.OTHER, 0, 0);

    private final String sql;
    private final List<SqlToken> tokens = new ArrayList<>(96);

    public SqlTokens(String sql) {
        if (sql.length() > MAX_CHARACTERS) {
            throw RowanException.invalid(
                    "The statement has %d characters, and the limit is %d", sql.length(), MAX_CHARACTERS);
        }
        this.sql = sql;
        int at = 0;
        while (at < sql.length()) {
            at = read(at);
        }
    }

    private int read(int at) {
        char first = sql.charAt(at);
        char second = charAt(at + 1);
        if (first <= ' ') {
            return at + 1;
        }
        if ((first == '-' || first == '/') && second == first) {
            int end = at;
            while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
                end++;
            }
            return end;
        }
        if (first == '/' && second == '*') {
            int close = sql.indexOf("*/", at + 2);
            return close < 0 ? add(Kind.OTHER, at, sql.length()) : close + 2;
        }
        if (first == '\'' || first == '"') {
            int end = endOfQuoted(at, false);
            return add(first == '"' || end < 0 ? Kind.OTHER : Kind.STRING, at, end < 0 ? sql.length() : end);
        }
        if ((first == 'E' || first == 'e') && second == '\'') {
            int end = endOfQuoted(at + 1, true);
            return add(Kind.OTHER, at, end < 0 ? sql.length() : end);
        }
        if (isDigit(first) || (first == '.' && isDigit(second))) {
            return add(Kind.NUMBER, at, endOfNumber(at));
        }
        int end = at;
        while (isWordPart(charAt(end))) {
            end++;
        }
        return end > at ? add(Kind.WORD, at, end) : add(Kind.SYMBOL, at, at + 1);
    }

    private int add(Kind kind, int start, int end) {
        tokens.add(new SqlToken(kind, start, end));
        return end;
    }

    /** Negative if the quote is never closed. */
    private int endOfQuoted(int open, boolean backslashEscapes) {
        char quote = sql.charAt(open);
        int at = open + 1;
        while (at < sql.length()) {
            char character = sql.charAt(at);
            if (character == quote && charAt(at + 1) != quote) {
                return at + 1;
            }
            at += character == quote || (backslashEscapes && character == '\\') ? 2 : 1;
        }
        return -1;
    }

    private int endOfNumber(int start) {
        int end = endOfDigits(start);
        if (charAt(end) == '.') {
            end = endOfDigits(end + 1);
        }
        if (charAt(end) != 'e' && charAt(end) != 'E') {
            return end;
        }
        int exponent = charAt(end + 1) == '+' || charAt(end + 1) == '-' ? end + 2 : end + 1;
        return isDigit(charAt(exponent)) ? endOfDigits(exponent) : end;
    }

    private int endOfDigits(int start) {
        int end = start;
        while (isDigit(charAt(end))) {
            end++;
        }
        return end;
    }

    private char charAt(int at) {
        return at < sql.length() ? sql.charAt(at) : ' ';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isWordPart(char character) {
        return character == '_' || character == '$' || character > 127 || Character.isLetterOrDigit(character);
    }

    String sql() {
        return sql;
    }

    public int parameterCount() {
        return (int) IntStream.range(0, size()).filter(at -> is(at, '?')).count();
    }

    /** Every word and quoted name. */
    public Set<String> names() {
        return IntStream.range(0, size()).filter(this::isName).mapToObj(this::text).collect(Collectors.toSet());
    }

    /** The statement with one space for each run of white space and comments between its tokens. */
    public String withSingleSpaces() {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < size(); at++) {
            boolean apart = at > 0 && get(at - 1).end() < get(at).start();
            // Two strings are one literal only if a line ends between them.
            String gap = is(at, Kind.STRING) && is(at - 1, Kind.STRING) ? "\n" : " ";
            text.append(apart ? gap : "").append(sql, get(at).start(), get(at).end());
        }
        return text.toString();
    }

    int size() {
        return tokens.size();
    }

    /** Before the first token and after the last, one that matches nothing. */
    SqlToken get(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : OUTSIDE;
    }

    boolean is(int index, Kind kind) {
        return get(index).kind() == kind;
    }

    boolean is(int index, char symbol) {
        SqlToken token = get(index);
        return token.kind() == Kind.SYMBOL && sql.charAt(token.start()) == symbol;
    }

    boolean is(int index, String word) {
        SqlToken token = get(index);
        return token.kind() == Kind.WORD
                && token.end() - token.start() == word.length()
                && sql.regionMatches(true, token.start(), word, 0, word.length());
    }

    boolean isName(int index) {
        SqlToken token = get(index);
        return token.kind() == Kind.WORD || (token.end() > token.start() && sql.charAt(token.start()) == '"');
    }

    boolean isAny(int index, List<String> words) {
        for (String word : words) {
            if (is(index, word)) {
                return true;
            }
        }
        return false;
    }

    /** The token's text, without its quotes if it has any. */
    String text(int index) {
        SqlToken token = get(index);
        char first = sql.charAt(token.start());
        if ((first != '\'' && first != '"') || token.end() - token.start() < 2) {
            return sql.substring(token.start(), token.end());
        }
        String inner = sql.substring(token.start() + 1, token.end() - 1);
        return first == '"' ? inner.replace("\"\"", "\"") : inner.replace("''", "'");
    }

    /** A literal, and the index of the token after it. */
    record Literal(SqlValue value, int next) {}

    /** The plain literal that starts at this token, if there is one. */
    @Nullable Literal literal(int index) {
        if (is(index, Kind.NUMBER)) {
            return new Literal(SqlValue.ofNumber(text(index)), index + 1);
        }
        if (is(index, '-') && is(index + 1, Kind.NUMBER)) {
            return new Literal(SqlValue.ofNumber("-" + text(index + 1)), index + 2);
        }
        if (is(index, "NULL")) {
            return new Literal(new SqlValue(SqlType.NULL, null), index + 1);
        }
        SqlType type = is(index, "TIMESTAMP") ? SqlType.TIMESTAMP : is(index, "DATE") ? SqlType.DATE : SqlType.VARCHAR;
        int string = type.isTime() ? index + 1 : index;
        // Strings side by side are one literal, which is left to Calcite.
        return is(string, Kind.STRING) && !is(string + 1, Kind.STRING)
                ? new Literal(new SqlValue(type, text(string)), string + 1)
                : null;
    }

    /** Runs a step whose refusals have no position, and gives them that of the token. */
    <T> T blaming(int index, Supplier<T> step) {
        try {
            return step.get();
        } catch (RowanException e) {
            throw e.category() == RowanException.Category.INVALID_INPUT ? errorAt(index, e.getMessage()) : e;
        }
    }

    RowanException errorAt(int index, String message) {
        return SqlErrors.at(sql, index < size() ? get(index).start() : sql.length(), message);
    }
}
