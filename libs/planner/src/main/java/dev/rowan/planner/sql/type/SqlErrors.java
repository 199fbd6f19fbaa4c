package dev.rowan.planner.sql.type;

import dev.rowan.engine.error.RowanException;
import java.util.Map;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Errors that point into a statement, in Druid's shape. */
public final class SqlErrors {
    private static final String LINE = "line";

    private SqlErrors() {}

    public static RowanException at(SqlParserPos position, String message) {
        if (position.getLineNum() <= 0) {
            return RowanException.invalid("%s", message);
        }
        String line = Integer.toString(position.getLineNum());
        String column = Integer.toString(position.getColumnNum());
        Map<String, String> context = Map.ofEntries(
                Map.entry("sourceType", "sql"),
                Map.entry(LINE, line),
                Map.entry("column", column),
                Map.entry("endLine", Integer.toString(position.getEndLineNum())),
                Map.entry("endColumn", Integer.toString(position.getEndColumnNum())));
        String located = message + " (line [" + line + "], column [" + column + "])";
        return new RowanException(RowanException.Category.INVALID_INPUT, located, context, null);
    }

    public static RowanException at(String sql, int offset, String message) {
        int line = 1 + (int) sql.chars().limit(offset).filter(character -> character == '\n').count();
        return at(new SqlParserPos(line, offset - sql.lastIndexOf('\n', offset - 1)), message);
    }

    /** Gives a position to an error in the input that has none yet. */
    public static RowanException located(RowanException error, SqlParserPos position) {
        boolean wanted = error.category() == RowanException.Category.INVALID_INPUT;
        return wanted && !error.context().containsKey(LINE) ? at(position, error.getMessage()) : error;
    }
}
