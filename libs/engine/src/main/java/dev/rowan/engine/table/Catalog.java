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

    /** The stored catalog, with the tables and lookups that the caller may not read. */
    default Catalog unguarded() {
        return equals(stored()) ? this : stored().unguarded();
    }
}
