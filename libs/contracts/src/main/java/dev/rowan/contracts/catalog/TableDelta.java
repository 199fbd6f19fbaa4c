package dev.rowan.contracts.catalog;

import java.util.List;
import java.util.Map;

/**
 * What makes one version of a table out of another.
 *
 * @param from the version to apply it to; 0 for an empty table, also where the one asked for is no longer kept
 * @param uses oldest schema first
 * @param schemas those of the uses that {@code from} lacks, by id
 * @param sameProperties whether the state leaves out its properties, which can be large, as being those of {@code from}
 */
public record TableDelta(
        long from,
        long version,
        List<TableFile> removed,
        List<TableFile> added,
        List<SchemaUse> uses,
        Map<String, SegmentSchema> schemas,
        TableState state,
        boolean sameProperties) {}
