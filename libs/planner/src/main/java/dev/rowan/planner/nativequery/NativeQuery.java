package dev.rowan.planner.nativequery;

import tools.jackson.core.JsonGenerator;

/** A query that has been checked and lowered. */
interface NativeQuery {
    /** Runs it, and writes the items of the result's list. */
    void write(JsonGenerator json);

    /** Its rows, for an outer query. */
    Relation asDataSource();
}
