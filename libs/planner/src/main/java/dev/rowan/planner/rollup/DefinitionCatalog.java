package dev.rowan.planner.rollup;

import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.text.SqlTokens;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The tables and lookups against which a rollup's SQL is planned. */
record DefinitionCatalog(
        List<String> tableNames,
        Function<String, Optional<Table>> tables,
        List<String> lookupNames,
        Function<String, Optional<Map<String, String>>> lookups)
        implements Catalog {
    /** Has only what the definition has fixed. */
    DefinitionCatalog(RollupDefinition definition) {
        this(definition.source(), definition.inputs(), name -> Optional.ofNullable(definition.lookups().get(name)));
    }

    DefinitionCatalog(String table, List<Field> fields, Function<String, Optional<Map<String, String>>> lookups) {
        this(List.of(table),
                name -> Optional.of(new Table(table, 0, fields, Set.of(), List.of())).filter(_ -> name.equals(table)),
                List.of(), lookups);
    }

    /** Lookups are found by name alone, so any name in the query may be one. */
    DefinitionCatalog forQuery(SqlTokens query) {
        return new DefinitionCatalog(tableNames, tables, List.copyOf(query.names()), lookups);
    }

    @Override
    public Optional<Table> table(String name) {
        return tables.apply(name);
    }

    @Override
    public Optional<Map<String, String>> lookup(String name) {
        return lookups.apply(name);
    }
}
