package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.WritePlan;
import dev.rowan.planner.sql.WritePlanner;
import dev.rowan.planner.sql.WriteTarget;
import dev.rowan.planner.sql.text.Correction;
import dev.rowan.segments.rewrite.Corrector;
import dev.rowan.segments.scan.FragmentRunner;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.RowBatch;
import dev.rowan.segments.sink.SegmentSink;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.segments.sink.SegmentUploads;
import dev.rowan.segments.sink.TimeChunks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a statement that writes: it leases what it replaces, plans for the lease's snapshot, and fills a sink. */
final class StatementLoader {
    private final WritePlanner planner = new WritePlanner();
    private final SegmentStore store;
    private final SegmentCache segments;
    private final InputSources sources;
    private final Function<OptionalLong, PinnedCatalog> snapshots;

    /** @param snapshots gives the catalog at a lease's revision, or else as it is now */
    StatementLoader(
            SegmentStore store,
            SegmentCache segments,
            InputSources sources,
            Function<OptionalLong, PinnedCatalog> snapshots) {
        this.store = store;
        this.segments = segments;
        this.sources = sources;
        this.snapshots = snapshots;
    }

    TableChange load(SqlStatement statement, TaskContext context) {
        Correction correction = statement.correction();
        if (correction != null) {
            // The condition and its subqueries may read any of the table's time.
            PinnedCatalog catalog = lease(correction.table(), List.of(Interval.ETERNITY), context);
            Corrector corrector = new Corrector(planner, store, segments);
            return learning(statement, context,
                    () -> corrector.run(statement, correction, catalog, new ExternalReads(sources), context));
        }
        WriteTarget target = planner.target(statement);
        Catalog catalog = lease(target.table(), target.replaced(), context);
        return learning(statement, context, () -> insert(planner.plan(statement, catalog), catalog, context));
    }

    private PinnedCatalog lease(String table, List<Interval> intervals, TaskContext context) {
        return snapshots.apply(
                intervals.isEmpty() ? OptionalLong.empty() : OptionalLong.of(context.lease(table, intervals)));
    }

    private static TableChange learning(SqlStatement statement, TaskContext context, Supplier<TableChange> attempt) {
        while (true) {
            try {
                return attempt.get();
            } catch (RowanException e) {
                if (!statement.learnsFrom(e)) {
                    throw e;
                }
                context.log("Starting again, as a text column holds lists");
            }
        }
    }

    private TableChange insert(WritePlan plan, Catalog catalog, TaskContext context) {
        WriteTarget target = plan.target();
        SegmentUploads uploads = store.begin(target.table(), _ -> plan.schema(), context);
        try (uploads; Execution execution = context.execution().part(Integer.MAX_VALUE)) {
            long rows = write(plan, catalog, uploads, execution, context);
            List<NewSegment> added = uploads.await();
            context.log("Wrote %d rows in %d segment(s)".formatted(rows, added.size()));
            return new TableChange(target.table(), target.replaced(), added);
        } catch (RowanException e) {
            uploads.discard();
            throw e;
        }
    }

    private long write(WritePlan plan, Catalog catalog, SegmentUploads uploads, Execution execution, TaskContext task) {
        ExternalReads files = new ExternalReads(sources);
        LongAdder written = new LongAdder();
        task.reportProgress(
                () -> files.progress().orElseGet(() -> TaskProgress.ofRows(written.sum())));
        WriteTarget target = plan.target();
        TimeChunks chunks = new TimeChunks(
                target.chunks(), target.replaced().isEmpty() ? List.of(Interval.ETERNITY) : target.replaced());
        List<Field> fields = plan.schema().fields();
        SegmentSink sink = new SegmentSink(execution, chunks, plan.partitioning(), List.of(), null, uploads);
        RowSource source = new FragmentRunner(segments, files).open(plan.rows(), catalog, execution);
        AtomicLong order = new AtomicLong();
        RowCollector.drain(source, plan.rows().types(), execution, () -> {
            SegmentSink.Lane lane = sink.newLane();
            return rows -> {
                checkTimes(rows, fields, chunks);
                lane.add(order.getAndIncrement(), new RowBatch(fields, plan.keyCount(), rows));
                written.add(rows.size());
            };
        });
        if (written.sum() == 0) {
            checkMayBeEmpty(plan, files);
        }
        files.emptyFields().forEach(field -> task.log(EmptyFields.warning(field)));
        sink.finish();
        return written.sum();
    }

    private static void checkMayBeEmpty(WritePlan plan, ExternalReads files) {
        if (plan.failsIfEmpty()) {
            throw RowanException.invalid("The query gave no rows, and the context key [failOnEmptyInsert] is set");
        }
        if (!plan.target().replaced().isEmpty()
                && files.progress().filter(read -> read.totalBytes() == 0).isPresent()) {
            throw RowanException.invalid("The input has no bytes, as after a failed export, so nothing was replaced");
        }
    }

    private static void checkTimes(Batch rows, List<Field> fields, TimeChunks chunks) {
        LongVector times = (LongVector) rows.column(0);
        for (int row = 0; row < times.size(); row++) {
            long time = times.values()[row];
            if (times.isNull(row)) {
                throw RowanException.invalid("The row %s has a null [__time], as TIME_PARSE gives for text that it "
                        + "cannot read. Correct the time, or leave such rows out with WHERE", show(rows, row, fields));
            }
            if (!Instants.isValid(time)) {
                throw RowanException.invalid("The row %s has the [__time] %d, which as milliseconds since 1970 is out "
                        + "of range", show(rows, row, fields), time);
            }
            if (!chunks.cover(time)) {
                throw RowanException.invalid("The row %s has the time [%s], which is outside the OVERWRITE range %s. "
                        + "Widen the range, or leave such rows out with WHERE", show(rows, row, fields),
                        Instants.format(time), chunks.covered().stream().map(Intervals::format).toList());
            }
        }
    }

    private static String show(Batch rows, int row, List<Field> fields) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int column = 1; column < fields.size(); column++) {
            if (!fields.get(column).hidden()) {
                values.put(fields.get(column).name(), rows.column(column).get(row));
            }
        }
        return Problems.shown(JsonValues.write(values));
    }
}
