package dev.rowan.planner.sql.text;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.schema.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an {@code INSERT} or a {@code REPLACE} says around its query.
 *
 * @param overwritten a query of the table's rows that are replaced, or null for an insert
 * @param clusterKeys the names and ordinals in each expression of {@code CLUSTERED BY}
 */
public record WriteClauses(
        String table,
        @Nullable QueryText overwritten,
        QueryText query,
        Granularity partitionedBy,
        List<ClusterKey> clusterKeys) {
    private static final List<String> QUERY_STARTS = List.of("SELECT", "WITH", "VALUES", "TABLE");
    private static final String GRANULARITIES =
            "Use HOUR, DAY, MONTH, YEAR, ALL, a period such as 'PT6H', or FLOOR or TIME_FLOOR of __time";

    /** @param terms for a column, its name or its ordinal; for an expression, every name in it */
    public record ClusterKey(List<Object> terms, Function<String, RowanException> refusal) {}

    /** Null if the statement is a query. */
    public static @Nullable WriteClauses read(QueryText statement) {
        SqlTokens tokens = statement.tokens();
        int first = statement.firstToken();
        boolean replace = tokens.is(first, "REPLACE");
        if (!replace && !tokens.is(first, "INSERT")) {
            return null;
        }
        TokenCursor cursor = new TokenCursor(statement, first + 1);
        cursor.expect("INTO");
        String table = table(cursor, tokens);
        QueryText overwritten = replace ? overwritten(statement, cursor) : null;
        int start = cursor.position();
        if (!startsQuery(tokens, start)) {
            throw cursor.error(tokens.is(start, "OVERWRITE")
                    ? "INSERT overwrites nothing. Use REPLACE"
                    : "Expected a query");
        }
        int end = find(tokens, start, at -> tokens.is(at + 1, "BY")
                && (tokens.is(at, "PARTITIONED") || tokens.is(at, "CLUSTERED")));
        cursor.moveTo(end);
        if (!cursor.take("PARTITIONED")) {
            throw cursor.error("The query must be followed by PARTITIONED BY, such as PARTITIONED BY DAY");
        }
        cursor.expect("BY");
        Granularity granularity = granularity(cursor, tokens);
        List<ClusterKey> keys = cursor.take("CLUSTERED") ? clusterKeys(cursor, tokens) : List.of();
        for (int at = cursor.position(); at < tokens.size(); at++) {
            if (!tokens.is(at, ';')) {
                throw tokens.errorAt(at, "Expected CLUSTERED BY or the end of the statement");
            }
        }
        QueryText query = new TextEdit(statement).remove(first, start).remove(end, tokens.size()).finish();
        return new WriteClauses(table, overwritten, query, granularity, keys);
    }

    /** Refuses the {@code OVERWRITE} clause. */
    public RowanException badOverwrite(String message) {
        QueryText rows = requireNonNull(overwritten);
        SqlTokens tokens = rows.tokens();
        return tokens.errorAt(find(tokens, rows.firstToken(), at -> tokens.is(at, "WHERE")), message);
    }

    /** Refuses the columns that the query gives. */
    public RowanException badQuery(String message) {
        return query.tokens().errorAt(query.firstToken(), message);
    }

    static String table(TokenCursor cursor, SqlTokens tokens) {
        int start = cursor.position();
        if (tokens.is(start + 1, '.')) {
            if (!cursor.name("a schema").equals(Schemas.DEFAULT)) {
                throw tokens.errorAt(start, "Only the tables of the schema [druid] can be written");
            }
            cursor.expect('.');
        }
        String name = cursor.name("the name of a table");
        if (tokens.is(cursor.position(), '(') && !startsQuery(tokens, cursor.position())) {
            throw cursor.error(tokens.is(start, "EXTERN")
                    ? "Rowan does not export to files. Query with the result format [csv]"
                    : "Columns are matched by name, so a list of them is not supported. Name them with AS");
        }
        return cursor.blaming(start, () -> DataSchema.checkedTableName(name));
    }

    /** {@code REPLACE INTO t OVERWRITE WHERE c} becomes {@code SELECT* FROM t WHERE c}. */
    private static QueryText overwritten(QueryText statement, TokenCursor cursor) {
        SqlTokens tokens = statement.tokens();
        int clause = cursor.position();
        if (!cursor.take("OVERWRITE") || !(tokens.is(clause + 1, "ALL") || tokens.is(clause + 1, "WHERE"))) {
            throw cursor.error("REPLACE needs OVERWRITE ALL, or OVERWRITE WHERE and a range of __time");
        }
        boolean all = cursor.take("ALL");
        cursor.moveTo(all ? clause + 2 : find(tokens, clause, at -> startsQuery(tokens, at)));
        int first = statement.firstToken();
        return new TextEdit(statement)
                .replace(first, first + 1, "SELECT*")
                .replace(first + 1, first + 2, "FROM")
                .remove(clause, clause + 1)
                .remove(all ? clause + 1 : cursor.position(), tokens.size())
                .finish();
    }

    public static boolean startsQuery(SqlTokens tokens, int start) {
        int at = start;
        while (tokens.is(at, '(')) {
            at++;
        }
        return tokens.isAny(at, QUERY_STARTS);
    }

    /** The first such token outside brackets, or else the end. */
    static int find(SqlTokens tokens, int from, IntPredicate wanted) {
        int at = from;
        for (int depth = 0; at < tokens.size() && (depth > 0 || !wanted.test(at)); at++) {
            depth += tokens.is(at, '(') || tokens.is(at, '[') ? 1 : tokens.is(at, ')') || tokens.is(at, ']') ? -1 : 0;
        }
        return at;
    }

    private static Granularity granularity(TokenCursor cursor, SqlTokens tokens) {
        int start = cursor.position();
        if (cursor.take("ALL")) {
            cursor.take("TIME");
            return Granularity.ALL;
        }
        boolean floor = cursor.take("FLOOR");
        boolean call = floor || cursor.take("TIME_FLOOR");
        if (call) {
            cursor.expect('(');
            if (!cursor.name("__time").equals(Field.TIME.name()) || !(floor ? cursor.take("TO") : cursor.take(','))) {
                throw tokens.errorAt(start, "PARTITIONED BY has no such granularity. " + GRANULARITIES);
            }
        }
        String text = tokens.isName(cursor.position()) ? cursor.name("a unit") : String.valueOf(cursor.value());
        if (call) {
            cursor.expect(')');
        }
        try {
            return text.startsWith("P")
                    ? Granularity.period(text)
                    : Granularity.named(text.equalsIgnoreCase("ALL TIME") ? "all" : text);
        } catch (RowanException _) {
            throw tokens.errorAt(start, "PARTITIONED BY cannot be [" + text + "]. " + GRANULARITIES);
        }
    }

    private static List<ClusterKey> clusterKeys(TokenCursor cursor, SqlTokens tokens) {
        List<ClusterKey> keys = new ArrayList<>();
        cursor.expect("BY");
        do {
            int start = cursor.position();
            int end = find(tokens, start, at -> tokens.is(at, ',') || tokens.is(at, ';'));
            if (tokens.is(end - 1, "DESC")) {
                throw tokens.errorAt(end - 1, "CLUSTERED BY cannot be descending");
            }
            List<Object> terms = new ArrayList<>();
            SqlTokens.Literal ordinal = tokens.literal(start);
            if (ordinal != null && ordinal.value().value() instanceof Long number) {
                terms.add(number);
            }
            IntStream.range(start, end).filter(tokens::isName).forEach(at -> terms.add(tokens.text(at)));
            keys.add(new ClusterKey(terms, message -> tokens.errorAt(start, message)));
            cursor.moveTo(end);
        } while (cursor.take(','));
        return keys;
    }
}
