package dev.rowan.contracts.catalog;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.PastTable;
import dev.rowan.engine.time.Instants;

/** Reads the catalog. Tables change only by a {@link Commit}. */
public interface CatalogApi {
    /** A number that grows with every commit and every change to a lookup. Cheap enough to ask for each query. */
    long revision();

    CatalogHead head();

    /** The table as it was at a revision, which is refused if it is no longer kept. The answer never changes. */
    TableSnapshot table(String name, long version);

    /** See {@link CatalogHistory#versionAt}. */
    default long versionAt(String table, long time) {
        throw RowanException.invalid("No version of [%s] is kept for [%s]", table, Instants.format(time));
    }

    /** The table as it was then, to a reader that sees no commit after a revision. */
    default TableSnapshot table(PastTable past, long revision) {
        return table(past.table(), Math.min(versionAt(past.table(), past.time()), revision));
    }
}
