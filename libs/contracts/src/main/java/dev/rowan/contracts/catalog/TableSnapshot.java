package dev.rowan.contracts.catalog;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import java.util.List;
import java.util.Map;

/**
 * One version of a table, with what {@code sys.segments} and {@code segmentMetadata} tell about its segments.
 *
 * @param schemas the distinct schemas of the segments, oldest first
 * @param details by segment id
 */
public record TableSnapshot(Table table, List<SegmentSchema> schemas, Map<String, SegmentDetails> details) {
    public SegmentDetails detailsOf(SegmentRef segment) {
        return requireNonNull(details.get(segment.id()));
    }

    public SegmentSchema schemaOf(SegmentRef segment) {
        return schemas.get(detailsOf(segment).schema());
    }
}
