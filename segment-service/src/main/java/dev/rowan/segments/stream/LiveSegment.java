package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.segments.ingest.StreamShaper;
import dev.rowan.segments.sink.MemorySegments;
import dev.rowan.segments.sink.RowBatch;
import java.util.List;
import java.util.UUID;

/** Rows that queries may read before they are committed. */
record LiveSegment(SegmentRef ref, SegmentSchema schema, Segment segment) {
    static LiveSegment of(RowBatch rows, String table, StreamShaper shaper, StreamServices services) {
        try (Execution step = services.engine().startStep()) {
            MemorySegments.Written written = shaper.seal(rows, step);
            String unique = UUID.randomUUID().toString();
            Interval time = written.chunks();
            SegmentRef ref = new SegmentRef(
                    String.join("_", table, Instants.format(time.start()), Instants.format(time.end()), "live", unique),
                    SegmentRef.liveKey(services.node(), unique),
                    time,
                    List.of(time),
                    written.minTime(),
                    written.maxTime(),
                    written.segment().rowCount(),
                    written.bytes());
            return new LiveSegment(ref, shaper.schemaOf(written.segment().fields()), written.segment());
        }
    }
}
