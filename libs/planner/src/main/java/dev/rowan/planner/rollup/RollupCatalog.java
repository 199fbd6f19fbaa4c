package dev.rowan.planner.rollup;

import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.PastTable;
import dev.rowan.engine.table.Table;
import java.util.Optional;

/**
 * A catalog that shows each rollup as a table of its groups. Before a plan runs, the optimizer turns the scans of such
 * tables into scans of what is stored, whose names this catalog resolves too.
 */
public interface RollupCatalog extends Catalog {
    /** A table or view as it is stored. */
    Optional<TableSnapshot> existing(String name);

    @Override
    default Optional<Table> table(String name) {
        int slash = name.lastIndexOf('/');
        if (slash > 0 && PastTable.named(name).isEmpty()) {
            return rollup(name.substring(0, slash)).flatMap(rollup -> rollup.stored(name));
        }
        return existing(name).map(snapshot ->
                RollupVersions.of(name, snapshot, this).map(RollupVersion::groups).orElse(snapshot.table()));
    }

    /** Empty unless the name is a view's, or that of a table with a {@code rollupSql}. */
    default Optional<RollupVersion> rollup(String name) {
        return existing(name).flatMap(snapshot -> RollupVersions.of(name, snapshot, this));
    }

    /** Empty for a catalog that has no rollups, even below those that only add names for one statement. */
    @SuppressWarnings("ReferenceEquality")
    static Optional<RollupCatalog> behind(Catalog catalog) {
        if (catalog instanceof RollupCatalog rollups) {
            return Optional.of(rollups);
        }
        return catalog.stored() == catalog ? Optional.empty() : behind(catalog.stored());
    }
}
