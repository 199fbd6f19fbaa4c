package dev.rowan.segments.rewrite;

import dev.rowan.connectors.read.Column;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.segment.PackedLongs;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import dev.rowan.segments.sink.SegmentFile;
import dev.rowan.segments.sink.SegmentUploads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a segment again with some rows changed or left out, a column at a time. Where every row stays, the columns
 * that do not change are copied byte for byte.
 */
final class SegmentPatcher {
    /** The heap that the rows' order and one decoded column take, about. */
    private static final int BYTES_PER_ROW = 48;

    private final String table;
    private final SegmentRef source;
    private final Segment segment;
    private final int[] matched;
    private final Map<String, Column> values;
    private final Execution execution;

    /** @param patch without values, its rows are left out */
    SegmentPatcher(String table, Segment segment, Matches.Patch patch, Execution execution) {
        this.table = table;
        this.source = patch.segment();
        this.segment = segment;
        this.matched = patch.rows();
        this.values = patch.values();
        this.execution = execution;
    }

    /** Writes nothing where no row is left. */
    void write(List<Field> fields, SegmentUploads uploads) {
        int[] kept = keptRows();
        if (kept.length > 0) {
            long bytes = (long) segment.rowCount() * BYTES_PER_ROW;
            uploads.write(source.chunk(), fields, bytes, path -> write(path, fields, kept));
        }
    }

    private int[] keptRows() {
        BitSet kept = new BitSet(segment.rowCount());
        for (Interval time : source.visible()) {
            kept.set(segment.times().firstAtLeast(time.start()), segment.times().firstAtLeast(time.end()));
        }
        if (values.isEmpty()) {
            Arrays.stream(matched).forEach(kept::clear);
        }
        return kept.stream().toArray();
    }

    private SegmentFile write(Path path, List<Field> fields, int[] kept) {
        List<ColumnRange> ranges = new ArrayList<>();
        try (SegmentWriter writer = new SegmentWriter(path)) {
            for (Field field : fields) {
                execution.checkpoint();
                Optional<ColumnRange> range =
                        source.ranges().stream().filter(known -> known.field().name().equals(field.name())).findAny();
                if (kept.length == segment.rowCount() && !values.containsKey(field.name())) {
                    writer.copy(segment, field.name());
                    range.ifPresent(ranges::add);
                } else {
                    Vector column = patched(field, kept);
                    writer.add(field, column);
                    range.flatMap(_ -> ColumnRange.of(field, column)).ifPresent(ranges::add);
                }
            }
            PackedLongs times = segment.times();
            return new SegmentFile(
                    times.get(kept[0]), times.get(kept[kept.length - 1]), kept.length, writer.finish(), ranges);
        }
    }

    /** The new values go after the old ones, and the order then picks them. */
    private Vector patched(Field field, int[] kept) {
        Column replacements = values.get(field.name());
        VectorBuilder all = VectorBuilder.of(field.type(), segment.rowCount() + matched.length);
        SegmentSlice whole = new SegmentSlice(segment, List.of(Interval.ETERNITY));
        StoredRows.read(StoredRows.scan(table, List.of(field)), whole, execution, batch -> {
            all.addAll(batch.column(0));
            return true;
        });
        int[] order = kept;
        if (replacements != null) {
            all.addAll(replacements.values());
            order = kept.clone();
            for (int row = 0, next = 0; next < matched.length; row++) {
                if (order[row] == matched[next]) {
                    order[row] = segment.rowCount() + next++;
                }
            }
        }
        return all.build().gather(order, order.length, Scratch.HEAP);
    }
}
