package dev.rowan.planner.sql.schema;

import dev.rowan.engine.table.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A catalog that adds table names for one statement, and has the lookups of the one below it. */
public interface StatementCatalog extends Catalog {
    @Override
    Catalog stored();

    @Override
    default List<String> lookupNames() {
        return stored().lookupNames();
    }

    @Override
    default Optional<Map<String, String>> lookup(String name) {
        return stored().lookup(name);
    }
}
