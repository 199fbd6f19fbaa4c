package dev.rowan.contracts.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog knows of a segment beyond what a scan needs.
 *
 * @param schema a position in {@link TableSnapshot#schemas}
 * @param committedAt epoch milliseconds; Druid's API shows this as the segment's version
 * @param partition the segment's number among those of its time chunk in this version of the table, from 0
 * @param origin the version that brought the file
 * @param kind that of the change that brought it
 * @param source in a view, the id of the segment whose state this is
 */
public record SegmentDetails(
        int schema, long committedAt, int partition, long origin, ChangeKind kind, @Nullable String source) {
    @JsonCreator
    public SegmentDetails {}

    public SegmentDetails(int schema, long committedAt, int partition) {
        this(schema, committedAt, partition, 0, ChangeKind.APPEND, null);
    }
}
