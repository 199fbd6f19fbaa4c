package dev.rowan.engine.scan;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.segment.PackedLongs;
import dev.rowan.engine.segment.Rows;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.Segment.Column;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One segment's part in a scan, which the workers on that segment share. */
final class SegmentScan {
    private final Segment segment;
    private final List<Field> fields;
    private final List<Rows> ranges = new ArrayList<>(1);
    private int rowCount;
    private @Nullable SegmentFilter filter;

    SegmentScan(SegmentSlice slice, List<Field> fields, List<Interval> times) {
        this.segment = slice.segment();
        this.fields = fields;
        PackedLongs stored = segment.times();
        long lastTime = stored.max((stored.size() - 1) >>> PackedLongs.BLOCK_BITS);
        for (Interval interval : Interval.intersect(slice.visible(), times)) {
            int from = interval.start() <= stored.min(0) ? 0 : stored.firstAtLeast(interval.start());
            int to = interval.end() > lastTime ? stored.size() : stored.firstAtLeast(interval.end());
            if (from < to) {
                ranges.add(Rows.range(from, to - from));
                rowCount += to - from;
            }
        }
    }

    Segment segment() {
        return segment;
    }

    /** The rows whose times are wanted. */
    List<Rows> ranges() {
        return ranges;
    }

    int rowCount() {
        return rowCount;
    }

    /** Null where the segment lacks the scan's column, or has it in another type. */
    @Nullable Column storedAsWanted(int column) {
        Segment.Column stored = segment.column(fields.get(column).name());
        return stored != null && stored.field().type().equals(fields.get(column).type()) ? stored : null;
    }

    synchronized SegmentFilter filter(ScanFilter terms, Selectors selectors, Execution execution) {
        if (filter == null) {
            filter = SegmentFilter.plan(this, terms, selectors, execution);
        }
        return filter;
    }
}
