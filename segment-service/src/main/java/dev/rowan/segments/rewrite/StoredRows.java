package dev.rowan.segments.rewrite;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.fanout.SegmentTimes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Ways to read particular segments. */
public final class StoredRows {
    private StoredRows() {}

    /** Gives the rows in order, on this thread. Returns false once the consumer wants no more. */
    static boolean read(Plan.Scan scan, SegmentSlice slice, Execution execution, BatchConsumer consumer) {
        RowSource rows = TableScan.open(scan, List.of(slice), execution);
        return IntStream.range(0, rows.morselCount()).allMatch(rows.open(consumer)::read);
    }

    static Plan.Scan scan(String table, List<Field> fields) {
        return new Plan.Scan(table, fields, Expr.Literal.TRUE);
    }

    /** A catalog whose one table has only these segments. */
    static Catalog catalogOf(String table, List<Field> fields, List<SegmentRef> segments) {
        List<SegmentRef> sorted = segments.stream().sorted(Comparator.comparingLong(SegmentRef::minTime)).toList();
        return Catalog.of(new Table(table, 0, fields, Set.of(), sorted));
    }

    /** The segment with only some of its time, or empty if that can hold no row. */
    static Optional<SegmentRef> narrowed(SegmentRef segment, List<Interval> times) {
        return Optional.of(segment.visibleIn(Interval.intersect(segment.visible(), times)))
                .filter(_ -> !SegmentTimes.overlap(segment, times).isEmpty());
    }

    public static Optional<SegmentRef> without(SegmentRef segment, List<Interval> times) {
        return narrowed(segment, Interval.subtract(segment.visible(), times));
    }
}
