package dev.rowan.contracts.catalog;

import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A segment or a file of ids, with where it came from.
 *
 * @param schema the id of its schema; empty for a file of ids
 * @param origin the version that brought the file, with {@code position} its place in that change
 * @param source in a view, the id of the segment whose state this is
 */
public record TableFile(
        SegmentRef segment,
        String schema,
        long origin,
        int position,
        ChangeKind kind,
        long committedAt,
        @Nullable String source) {
    public static final String NO_SCHEMA = "";

    public boolean holdsIds() {
        return schema.equals(NO_SCHEMA);
    }

    public TableFile visibleIn(List<Interval> visible) {
        return new TableFile(segment.visibleIn(visible), schema, origin, position, kind, committedAt, source);
    }
}
