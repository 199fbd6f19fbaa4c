package dev.rowan.planner.sql.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.type.SqlType;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Splits a query into its shape and its values, and refuses one that is too large or too deep for Calcite. */
public final class LiteralLifter {
    static final int MAX_NESTING = 200;
    static final int MAX_TOKENS = 100_000;
    /** Longer lists never reach Calcite, which spends far longer on each element than the engine does. */
    private static final int SHORT_LIST_TOKENS = 40;
    /** Functions whose literal arguments change from one run of a dashboard's query to the next. */
    private static final List<String> FILTER_FUNCTIONS = List.of(
            "TIME_IN_INTERVAL", "TIME_PARSE", "MILLIS_TO_TIMESTAMP", "CONTAINS_STRING", "ICONTAINS_STRING",
            "REGEXP_LIKE", "MV_CONTAINS", "ARRAY_CONTAINS");
    /** Calcite reserves these words, but in Druid they are ordinary names. */
    private static final List<String> UNRESERVED =
            List.of("ASOF", "MATCH_CONDITION", "MEASURE", "UNSIGNED", "UUID", "VARIANT");

    private final SqlTokens tokens;
    private final List<SqlValue> parameters;
    private final boolean keepPositions;
    private final StringBuilder text = new StringBuilder(256);
    private final Map<SqlValue, Integer> slotOfValue = new LinkedHashMap<>();
    private final List<Integer> slots = new ArrayList<>();
    /** The index of each bracket that is open. */
    private final Deque<Integer> brackets = new ArrayDeque<>();
    private int copied;
    private int parametersUsed;
    private int upperBound = -1;
    private int pivotDepth = Integer.MAX_VALUE;

    /** A shape, and the value of each of its slots. */
    public record Lifted(Shape shape, List<SqlValue> values) {}

    private LiteralLifter(SqlTokens tokens, List<SqlValue> parameters, boolean keepPositions) {
        this.tokens = tokens;
        this.parameters = parameters;
        this.keepPositions = keepPositions;
    }

    /** Lifts every literal whose value cannot change the plan's structure. */
    public static Lifted liftAll(SqlTokens tokens, int firstToken, List<SqlValue> parameters) {
        return new LiteralLifter(tokens, parameters, false).lift(firstToken);
    }

    /** Lifts only parameters and long lists, and leaves the rest at its line and column. */
    public static Lifted liftFew(SqlTokens tokens, int firstToken, List<SqlValue> parameters) {
        return new LiteralLifter(tokens, parameters, true).lift(firstToken);
    }

    private Lifted lift(int first) {
        int end = tokens.size();
        while (tokens.is(end - 1, ';')) {
            end--;
        }
        if (first >= end) {
            throw RowanException.invalid("The statement holds no query");
        }
        skipTo(tokens.get(first).start());
        int kept = 0;
        int at = first;
        while (at < end) {
            if (++kept > MAX_TOKENS) {
                throw tokens.errorAt(at, "The query has more than " + MAX_TOKENS + " tokens outside lists of literals");
            }
            at = step(at);
        }
        text.append(tokens.sql(), copied, tokens.get(end - 1).end());
        List<SqlValue> values = new ArrayList<>(slotOfValue.keySet());
        List<SqlType> types = values.stream().map(SqlValue::type).toList();
        return new Lifted(new Shape(text.toString(), slots, types), values);
    }

    private int step(int at) {
        if (tokens.is(at, '?')) {
            return replace(at, at + 1, parameter(at, parametersUsed++));
        }
        if (tokens.is(at, '(') || tokens.is(at, '[')) {
            return open(at);
        }
        if (tokens.is(at, ')') || tokens.is(at, ']')) {
            brackets.poll();
            pivotDepth = brackets.size() < pivotDepth ? Integer.MAX_VALUE : pivotDepth;
            return at + 1;
        }
        if (tokens.isAny(at, UNRESERVED)) {
            SqlToken word = tokens.get(at);
            text.append(tokens.sql(), copied, word.start()).append('"').append(tokens.text(at)).append('"');
            copied = word.end();
            return at + 1;
        }
        if (tokens.is(at, "ARRAY") && tokens.is(at + 1, '[')) {
            return liftList(at, at + 2, ']');
        }
        if (keepPositions || inPivot() || !mayStartValue(at)) {
            return at + 1;
        }
        SqlTokens.Literal literal = tokens.literal(at);
        if (literal == null || literal.value().value() == null) {
            return at + 1;
        }
        if (tokens.is(at - 1, "BETWEEN") && tokens.is(literal.next(), "AND")) {
            upperBound = literal.next() + 1;
        }
        return replace(at, literal.next(), literal.value());
    }

    private int open(int at) {
        brackets.push(at);
        if (brackets.size() > MAX_NESTING) {
            throw tokens.errorAt(at, "Brackets are nested more than " + MAX_NESTING + " deep");
        }
        if (!inPivot() && (tokens.is(at - 1, "PIVOT") || tokens.is(at - 1, "UNPIVOT") || tokens.is(at - 1, "NULLS"))) {
            pivotDepth = brackets.size();
        }
        if (!tokens.is(at - 1, "IN") || inPivot()) {
            return at + 1;
        }
        return liftList(at, at + 1, ')');
    }

    /** The values of a pivot name its columns. */
    private boolean inPivot() {
        return brackets.size() >= pivotDepth;
    }

    private boolean mayStartValue(int at) {
        int before = at - 1;
        if (tokens.is(before, '(') || tokens.is(before, ',')) {
            Integer bracket = brackets.peek();
            if (bracket != null && tokens.isAny(bracket - 1, FILTER_FUNCTIONS)) {
                return true;
            }
        }
        return tokens.is(before, '=')
                || tokens.is(before, '<')
                || tokens.is(before, '>')
                || tokens.is(before, "LIKE")
                || tokens.is(before, "BETWEEN")
                || at == upperBound
                || tokens.is(at, "TIMESTAMP")
                || tokens.is(at, "DATE");
    }

    /** Turns {@code ARRAY[1, 2]} into {@code ?} and {@code (1, 2)} into {@code (?)}, each taking an array. */
    private int liftList(int start, int firstElement, char close) {
        List<SqlValue> elements = new ArrayList<>();
        int used = parametersUsed;
        int at = firstElement - 1;
        do {
            at++;
            SqlTokens.Literal literal =
                    tokens.is(at, '?') ? new SqlTokens.Literal(parameter(at, used++), at + 1) : tokens.literal(at);
            if (literal == null) {
                return start + 1;
            }
            elements.add(literal.value());
            at = literal.next();
        } while (tokens.is(at, ','));
        Optional<SqlValue> array = SqlValue.arrayOf(elements);
        if (!tokens.is(at, close) || array.isEmpty() || (keepPositions && at - start < SHORT_LIST_TOKENS)) {
            return start + 1;
        }
        parametersUsed = used;
        return close == ')' ? replace(firstElement, at, array.get()) : replace(start, at + 1, array.get());
    }

    private SqlValue parameter(int at, int index) {
        if (index >= parameters.size()) {
            throw tokens.errorAt(at, "No value is bound for parameter [" + (index + 1) + "]");
        }
        return parameters.get(index);
    }

    private int replace(int from, int to, SqlValue value) {
        int start = tokens.get(from).start();
        text.append(tokens.sql(), copied, start).append('?');
        copied = start + 1;
        skipTo(tokens.get(to - 1).end());
        slots.add(slotOfValue.computeIfAbsent(value, _ -> slotOfValue.size()));
        return to;
    }

    private void skipTo(int offset) {
        for (int at = copied; keepPositions && at < offset; at++) {
            text.append(tokens.sql().charAt(at) == '\n' ? '\n' : ' ');
        }
        copied = offset;
    }
}
