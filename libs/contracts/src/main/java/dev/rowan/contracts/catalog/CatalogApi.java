package dev.rowan.contracts.catalog;

/** Reads the catalog. Tables change only by a {@link Commit}. */
public interface CatalogApi {
    /** A number that grows with every commit and every change to a lookup. Cheap enough to ask for each query. */
    long revision();

    CatalogHead head();

    /** The table as it was at a revision, which is refused if it is no longer kept. The answer never changes. */
    TableSnapshot table(String name, long version);
}
