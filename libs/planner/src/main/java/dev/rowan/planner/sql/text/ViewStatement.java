package dev.rowan.planner.sql.text;

import org.jspecify.annotations.Nullable;

/**
 * {@code CREATE} or {@code DROP MATERIALIZED VIEW}.
 *
 * @param query null for a drop. It keeps the lines and columns that it has in the statement
 * @param lenient whether {@code IF EXISTS} or {@code IF NOT EXISTS} lets the statement do nothing
 */
public record ViewStatement(String view, @Nullable String query, boolean lenient) {
    /** Null for any other statement. */
    public static @Nullable ViewStatement read(QueryText statement, boolean explain) {
        SqlTokens tokens = statement.tokens();
        int first = statement.firstToken();
        boolean creates = tokens.is(first, "CREATE");
        if (!creates && !(tokens.is(first, "DROP") && tokens.is(first + 1, "MATERIALIZED"))) {
            return null;
        }
        TokenCursor cursor = new TokenCursor(statement, first + 1);
        if (explain) {
            throw tokens.errorAt(first, "Only the query of a view can be explained");
        }
        if (!cursor.take("MATERIALIZED")) {
            throw cursor.error("Only CREATE MATERIALIZED VIEW is supported. A table is created by its first load");
        }
        cursor.expect("VIEW");
        boolean lenient = tokens.is(cursor.position() + 1, creates ? "NOT" : "EXISTS") && cursor.take("IF");
        if (lenient && creates) {
            cursor.expect("NOT");
        }
        if (lenient) {
            cursor.expect("EXISTS");
        }
        String view = WriteClauses.table(cursor, tokens);
        int end = tokens.size();
        while (tokens.is(end - 1, ';')) {
            end--;
        }
        if (!creates) {
            if (cursor.position() < end) {
                throw cursor.error("Expected the end of the statement");
            }
            return new ViewStatement(view, null, lenient);
        }
        cursor.expect("AS");
        for (int at = cursor.position(); at < end; at++) {
            if (tokens.is(at, '?')) {
                throw tokens.errorAt(at, "A view's query cannot have parameters. Write their values in it");
            }
        }
        QueryText query = new TextEdit(statement).remove(0, cursor.position()).remove(end, tokens.size()).finish();
        return new ViewStatement(view, query.tokens().sql(), lenient);
    }
}
