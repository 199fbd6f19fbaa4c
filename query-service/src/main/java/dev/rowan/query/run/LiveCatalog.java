package dev.rowan.query.run;

import dev.rowan.engine.exec.Execution;

/** Adds the rows that streams have not yet committed to what a query sees. */
@FunctionalInterface
interface LiveCatalog {
    /** The live segments in it stay readable until the execution is closed. */
    CatalogView over(CatalogView committed, Execution execution);
}
