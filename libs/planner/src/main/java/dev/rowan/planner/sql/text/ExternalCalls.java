package dev.rowan.planner.sql.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.external.ExternalInput;
import dev.rowan.planner.sql.external.TableFunctions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@code EXTERN} and its kin in a query. Each is replaced by a table's name before Calcite sees the query,
 * so that no secret reaches the plan cache.
 *
 * @param inputs by the name that stands for each in {@code query}
 */
public record ExternalCalls(QueryText query, Map<String, ExternalInput> inputs) {
    /** The names must fit where the word TABLE was. */
    private static final int MAX_CALLS = 100;

    public static ExternalCalls extract(QueryText query, Map<String, @Nullable Object> context) {
        SqlTokens tokens = query.tokens();
        int first = nextCall(tokens, query.firstToken());
        if (first < 0) {
            return new ExternalCalls(query, Map.of());
        }
        Map<String, ExternalInput> inputs = new HashMap<>();
        TextEdit edit = new TextEdit(query);
        TokenCursor cursor = new TokenCursor(query, first);
        for (int start = first; start >= 0; start = nextCall(tokens, cursor.position())) {
            if (inputs.size() == MAX_CALLS) {
                throw tokens.errorAt(start, "The statement reads more than " + MAX_CALLS + " external inputs");
            }
            String name = Plan.Scan.EXTERNAL + inputs.size();
            cursor.moveTo(start + 2);
            inputs.put(name, readCall(cursor, tokens, context));
            edit.replace(start, cursor.position(), '"' + name + '"');
        }
        return new ExternalCalls(edit.finish(), inputs);
    }

    private static int nextCall(SqlTokens tokens, int from) {
        for (int at = from; at < tokens.size(); at++) {
            if (tokens.is(at, "TABLE") && tokens.is(at + 1, '(') && tokens.isAny(at + 2, TableFunctions.NAMES)) {
                return at;
            }
        }
        return -1;
    }

    private static ExternalInput readCall(TokenCursor cursor, SqlTokens tokens, Map<String, @Nullable Object> context) {
        int start = cursor.position();
        String function = cursor.name("a function").toUpperCase(Locale.ROOT);
        Map<String, Object> arguments = new LinkedHashMap<>();
        cursor.expect('(');
        int count = 0;
        do {
            int at = cursor.position();
            String name = argumentName(cursor, tokens, function, count++);
            if (tokens.is(cursor.position(), '?') && TableFunctions.SECRETS.contains(name)) {
                throw cursor.error("Write [" + name + "] in the statement, where Rowan knows to hide it");
            }
            Object value = cursor.value();
            if (value != null && arguments.put(name, value) != null) {
                throw tokens.errorAt(at, "The argument [" + name + "] is given twice");
            }
        } while (cursor.take(','));
        cursor.expect(')');
        cursor.expect(')');
        List<Field> columns = cursor.take("EXTEND") || tokens.is(cursor.position(), '(') ? columns(cursor) : List.of();
        return cursor.blaming(start, () -> TableFunctions.resolve(function, arguments, columns, context));
    }

    private static String argumentName(TokenCursor cursor, SqlTokens tokens, String function, int index) {
        int at = cursor.position();
        if (tokens.is(at + 1, '=') && tokens.is(at + 2, '>')) {
            String name = cursor.name("the name of an argument");
            cursor.moveTo(at + 3);
            return cursor.blaming(at, () -> TableFunctions.argumentNamed(function, name));
        }
        return cursor.blaming(at, () -> TableFunctions.argumentAt(function, index));
    }

    private static List<Field> columns(TokenCursor cursor) {
        List<Field> columns = new ArrayList<>();
        cursor.expect('(');
        do {
            String name = cursor.name("the name of a column");
            columns.add(new Field(name, type(cursor, name)));
        } while (cursor.take(','));
        cursor.expect(')');
        return columns;
    }

    private static DataType type(TokenCursor cursor, String column) {
        int start = cursor.position();
        String name = cursor.name("the type of [" + column + "]").toUpperCase(Locale.ROOT);
        List<@Nullable Object> details = new ArrayList<>();
        if (cursor.take('(')) {
            do {
                details.add(cursor.value());
            } while (cursor.take(','));
            cursor.expect(')');
        }
        cursor.take("PRECISION");
        DataType type = cursor.blaming(start, () -> switch (name) {
            case "VARCHAR", "CHAR" -> DataType.STRING;
            case "BIGINT", "INTEGER", "INT", "SMALLINT", "TINYINT", "BOOLEAN" -> DataType.LONG;
            case "FLOAT" -> DataType.FLOAT;
            case "DOUBLE", "REAL", "DECIMAL" -> DataType.DOUBLE;
            case "TYPE" -> DataType.parse(details.size() == 1 ? String.valueOf(details.getFirst()) : "");
            case "TIMESTAMP", "DATE" -> {
                if (!column.equals(Field.TIME.name())) {
                    throw RowanException.invalid("Only [__time] can be a %s. Declare [%s] as VARCHAR for TIME_PARSE, "
                            + "or as BIGINT for MILLIS_TO_TIMESTAMP", name, column);
                }
                yield DataType.LONG;
            }
            default -> throw RowanException.invalid("Column [%s] cannot have the type [%s]. Use VARCHAR, BIGINT, "
                    + "FLOAT, DOUBLE, an ARRAY of those, or TYPE('COMPLEX<json>')", column, name);
        });
        return cursor.take("ARRAY") ? DataType.arrayOf(type) : type;
    }
}
