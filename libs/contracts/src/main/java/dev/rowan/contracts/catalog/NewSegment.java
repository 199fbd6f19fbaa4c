package dev.rowan.contracts.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.rowan.engine.table.SegmentRef;
import org.jspecify.annotations.Nullable;

/**
 * A file that is already durable in deep storage, and that a commit adds to a table.
 *
 * @param source in a view, the id of the segment whose visible rows this is the state of
 */
public record NewSegment(SegmentRef segment, SegmentSchema schema, @Nullable String source) {
    @JsonCreator
    public NewSegment {}

    public NewSegment(SegmentRef segment, SegmentSchema schema) {
        this(segment, schema, null);
    }
}
