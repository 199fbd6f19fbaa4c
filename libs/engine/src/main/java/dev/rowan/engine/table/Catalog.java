package dev.rowan.engine.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables and lookups that one query sees. Asking twice gives the same version. */
public interface Catalog {
    /** A catalog that has nothing else. */
    static Catalog of(Table table) {
        return new OneTable(table);
    }

    /** Sorted. */
    List<String> tableNames();

    Optional<Table> table(String name);

    /** Sorted. */
    default List<String> lookupNames() {
        return List.of();
    }

    default Optional<Map<String, String>> lookup(String name) {
        return Optional.empty();
    }

    /** For a catalog that only adds names for one statement, the one below it. */
    default Catalog stored() {
        return this;
    }

    /** Refuses a name that the caller has no right to read, whether or not a table has it. */
    default void checkReadable(String name) {}
}
