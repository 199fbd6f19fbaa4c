package dev.rowan.planner.sql.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.Catalog;
import dev.rowan.planner.sql.schema.TargetCatalog;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A statement that changes or removes rows which a table has already.
 *
 * @param ifExists whether it is no mistake that there is no such table
 */
public record Correction(Kind kind, String table, boolean ifExists, Function<String, RowanException> refusal) {
    public enum Kind {
        UPDATE,
        DELETE,
        DROP
    }

    /** Null for any other statement. Calcite reads what follows the table's name in an update or a delete. */
    public static @Nullable Correction read(QueryText statement) {
        SqlTokens tokens = statement.tokens();
        TokenCursor cursor = new TokenCursor(statement, statement.firstToken());
        if (cursor.take("UPDATE")) {
            return of(Kind.UPDATE, false, cursor, tokens);
        }
        if (cursor.take("DELETE")) {
            cursor.expect("FROM");
            return of(Kind.DELETE, false, cursor, tokens);
        }
        if (!cursor.take("DROP") || !cursor.take("TABLE")) {
            return null;
        }
        boolean ifExists = tokens.is(cursor.position() + 1, "EXISTS") && cursor.take("IF") && cursor.take("EXISTS");
        Correction drop = of(Kind.DROP, ifExists, cursor, tokens);
        while (cursor.position() < tokens.size()) {
            if (!cursor.take(';')) {
                throw cursor.error("Expected the end of the statement");
            }
        }
        return drop;
    }

    private static Correction of(Kind kind, boolean ifExists, TokenCursor cursor, SqlTokens tokens) {
        int start = cursor.position();
        String table = WriteClauses.table(cursor, tokens);
        if (tokens.is(cursor.position(), "FOR") || tokens.is(cursor.position(), "EXTEND")) {
            throw cursor.error("Only a table as it is now can be changed");
        }
        return new Correction(kind, table, ifExists, message -> tokens.errorAt(start, message));
    }

    /** The catalog in which the statement's query finds the rows that it may touch. */
    public TargetCatalog scope(Catalog catalog) {
        return TargetCatalog.of(catalog, catalog.table(table).orElseThrow(this::noSuchTable));
    }

    public RowanException noSuchTable() {
        return refusal.apply("There is no table [" + table + "]");
    }
}
