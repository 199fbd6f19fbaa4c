package dev.rowan.contracts.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import java.util.List;
import java.util.Map;

/**
 * One version of a table, with what {@code sys.segments} and {@code segmentMetadata} tell about its segments.
 *
 * @param schemas the distinct schemas of the segments, oldest first, then the declared one
 * @param details by segment id
 * @param ids the files of de-duplication ids, in order of {@code minTime}
 */
public record TableSnapshot(
        Table table,
        List<SegmentSchema> schemas,
        Map<String, SegmentDetails> details,
        List<SegmentRef> ids,
        TableState state) {
    @JsonCreator
    public TableSnapshot {}

    public TableSnapshot(Table table, List<SegmentSchema> schemas, Map<String, SegmentDetails> details) {
        this(table, schemas, details, List.of(), TableState.EMPTY);
    }

    public boolean exists() {
        return !table.segments().isEmpty() || state.declared() != null;
    }

    public SegmentDetails detailsOf(SegmentRef segment) {
        return requireNonNull(details.get(segment.id()));
    }

    public SegmentSchema schemaOf(SegmentRef segment) {
        return schemas.get(detailsOf(segment).schema());
    }
}
