package dev.rowan.planner.sql.calcite;

import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.type.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/**
 * Calcite's plan for one shape of query. It depends on no value, time zone or clock, and is only ever read.
 *
 * @param root may have more columns than there are names
 * @param tables the fields that each table had
 * @param lookups those that it reads as tables
 */
public record Template(
        RelNode root, List<String> names, List<SqlType> types, Map<String, List<Field>> tables, Set<String> lookups) {
    /** Whether this catalog, which may be another user's, has every lookup, and every table with the same fields. */
    public boolean fits(Catalog catalog) {
        for (Map.Entry<String, List<Field>> table : tables.entrySet()) {
            if (!table.getValue().equals(catalog.table(table.getKey()).map(Table::fields).orElse(null))) {
                return false;
            }
        }
        return lookups.stream().allMatch(lookup -> catalog.lookup(lookup).isPresent());
    }
}
