package dev.rowan.segments.rewrite;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.sort.RowOrder;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.fanout.SegmentTimes;
import dev.rowan.planner.sql.CorrectionPlan;
import dev.rowan.planner.sql.schema.TargetCatalog;
import dev.rowan.segments.ingest.RowCollector;
import dev.rowan.segments.scan.ExternalTables;
import dev.rowan.segments.scan.FragmentRunner;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.RowsByKey;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Runs a correction's query once, and keeps the rows that it found apart for each segment. */
final class Matches implements AutoCloseable {
    private final CorrectionPlan plan;
    private final SegmentCache segments;
    private final List<SegmentRef> candidates;
    private final Map<String, Integer> positions = new HashMap<>();
    private final RowsByKey found;
    private final LongAdder count = new LongAdder();

    /**
     * What happens to one segment.
     *
     * @param rows ascending positions in the file
     * @param values by column, the new value of each of those rows
     */
    record Patch(SegmentRef segment, int[] rows, SequencedMap<String, Column> values) {}

    Matches(CorrectionPlan plan, SegmentCache segments, Execution execution) {
        this.plan = plan;
        this.segments = segments;
        candidates = SegmentTimes.segmentsRead(plan.matches(), plan.catalog())
                .getOrDefault(TargetCatalog.TARGET, List.of());
        candidates.forEach(segment -> positions.put(segment.id(), positions.size()));
        found = new RowsByKey(plan.matches().types(), execution);
    }

    long count() {
        return count.sum();
    }

    /** Returns a number for each segment that has a match. */
    List<Integer> find(ExternalTables files, Execution execution) {
        ExternalTables tables = (scan, running) ->
                scan.table().equals(TargetCatalog.TARGET) ? readTarget(scan, running) : files.open(scan, running);
        RowSource rows = new FragmentRunner(segments, tables).open(plan.matches(), plan.catalog(), execution);
        RowCollector.drain(rows, plan.matches().types(), execution, () -> batch -> {
            Batch sorted = byRowId(batch);
            long[] ids = ((LongVector) sorted.column(0)).values();
            found.add(sorted, row -> (int) (ids[row] >>> Integer.SIZE));
            count.add(batch.size());
        });
        return found.keys();
    }

    /** A row's id has its segment's number in the upper half, and its position there in the lower. */
    private RowSource readTarget(Plan.Scan scan, Execution execution) {
        List<SegmentRef> read = SegmentTimes.segmentsRead(scan, plan.catalog()).getOrDefault(scan.table(), List.of());
        int idColumn = scan.fields().indexOf(Field.ROW_ID);
        return RowSource.of(read.size(), false, consumer -> morsel -> {
            SegmentRef segment = read.get(morsel);
            long upperHalf = (long) requireNonNull(positions.get(segment.id())) << Integer.SIZE;
            SegmentSlice slice = new SegmentSlice(segments.get(segment), segment.visible());
            return StoredRows.read(scan, slice, execution, batch -> consumer.accept(Batch.lazy(
                    batch.width(), batch.size(), batch.scratch(),
                    column -> column == idColumn ? ids(batch, column, upperHalf) : batch.column(column))));
        });
    }

    private static LongVector ids(Batch batch, int column, long upperHalf) {
        long[] rows = ((LongVector) batch.column(column)).values();
        long[] ids = batch.scratch().longs(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            ids[row] = upperHalf | rows[row];
        }
        return new LongVector(ids, null, batch.size());
    }

    private static Batch byRowId(Batch rows) {
        long[] ids = ((LongVector) rows.column(0)).values();
        return IntStream.range(1, rows.size()).allMatch(row -> ids[row - 1] < ids[row])
                ? rows
                : rows.gather(RowOrder.of(rows, List.of(SortKey.of(0, false))), rows.size(), Scratch.HEAP).loaded();
    }

    Patch take(int segment) {
        Batch rows = byRowId(found.take(segment));
        long[] ids = ((LongVector) rows.column(0)).values();
        SequencedMap<String, Column> values = new LinkedHashMap<>();
        for (Field field : plan.assigned()) {
            int column = values.size() + 1;
            Column given = new Column(plan.matches().types().get(column), rows.column(column));
            values.put(field.name(), given.conform(ColumnRequest.of(field.name(), field.type()), (_, value, why) -> {
                throw RowanException.invalid("The column [%s] is %s, and its new value [%s] %s",
                        field.name(), field.type().druidName(), Problems.shown(String.valueOf(value)), why);
            }));
        }
        return new Patch(
                candidates.get(segment), IntStream.range(0, rows.size()).map(row -> (int) ids[row]).toArray(), values);
    }

    @Override
    public void close() {
        found.close();
    }
}
