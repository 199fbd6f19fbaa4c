package dev.rowan.query.sql;

import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.rollup.RollupCatalog;
import dev.rowan.planner.sql.schema.SystemTable;
import dev.rowan.query.run.CatalogView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Leaves out of the {@code sys} tables the rows that are about what the caller may not read. */
final class SysRights {
    private SysRights() {}

    /** A table that is not named here has no rows, but for those who may read everything. */
    static SystemTable filtered(SystemTable table) {
        return new SystemTable(table.schema(), table.name(), table.fields(), scope -> {
            CatalogView catalog = (CatalogView) RollupCatalog.behind(scope).orElseThrow();
            if (catalog.caller().mayReadEverything()) {
                return table.rows().apply(catalog.unguarded());
            }
            return switch (table.name()) {
                case "segments", "server_segments", "supervisors" -> table.rows().apply(catalog);
                case "tasks", "commits", "rejected" -> readable(table, "datasource", catalog);
                case "rollups" -> readable(table, "name", catalog);
                default -> List.of();
            };
        });
    }

    private static List<List<@Nullable Object>> readable(SystemTable table, String column, CatalogView catalog) {
        int position = table.fields().stream().map(Field::name).toList().indexOf(column);
        Caller caller = catalog.caller();
        return table.rows().apply(catalog.unguarded()).stream()
                .filter(row -> row.get(position) instanceof String name && caller.mayRead(name))
                .toList();
    }
}
