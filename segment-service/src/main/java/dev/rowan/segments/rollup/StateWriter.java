package dev.rowan.segments.rollup;

import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.fanout.SegmentTimes;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.rollup.RollupPlan;
import dev.rowan.planner.rollup.RollupVersion;
import dev.rowan.planner.rollup.StateLayout;
import dev.rowan.segments.ingest.RowCollector;
import dev.rowan.segments.scan.ExternalTables;
import dev.rowan.segments.scan.FragmentRunner;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.RowBatch;
import dev.rowan.segments.sink.SegmentSink;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.segments.sink.SegmentUploads;
import dev.rowan.segments.sink.TimeChunks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** Aggregates committed or durable segments of a table into the files that a view keeps for each of them. */
final class StateWriter {
    private static final Partitioning BY_PART = Partitioning.range(List.of(StateLayout.PART.name()), 5_000_000);

    private final SegmentStore store;
    private final FragmentRunner scans;

    StateWriter(SegmentStore store, SegmentCache segments) {
        this.store = store;
        this.scans = new FragmentRunner(segments, ExternalTables.NONE);
    }

    /** The work of writing one view's states for one segment. */
    record Job(String view, RollupPlan plan, SegmentRef source) {}

    /**
     * Gives the durable files by view.
     *
     * @param refused hears of each job whose rows the view's query fails on, and may throw to end all the others
     */
    Map<String, List<NewSegment>> write(List<Job> jobs, TaskContext context, BiConsumer<Job, RowanException> refused) {
        Map<String, List<NewSegment>> written = new TreeMap<>();
        Execution execution = context.execution();
        int threadsEach = Math.ceilDiv(execution.engine().parallelism(), Math.max(jobs.size(), 1));
        execution.parallel(jobs.size(), () -> number -> {
            Job job = jobs.get(number);
            try (Execution own = execution.part(threadsEach)) {
                List<NewSegment> files = write(job, own, context);
                synchronized (written) {
                    written.computeIfAbsent(job.view(), _ -> new ArrayList<>()).addAll(files);
                }
            } catch (RowanException e) {
                if (e.category() != RowanException.Category.INVALID_INPUT) {
                    throw e;
                }
                refused.accept(job, e);
            }
            return true;
        });
        return written;
    }

    /** Each part has files of its own, so that a query that counts no distinct values never opens those. */
    private List<NewSegment> write(Job job, Execution execution, TaskContext context) {
        SegmentRef source = job.source();
        SegmentUploads uploads =
                store.begin(job.view(), fields -> RollupVersion.stateSchema(job.plan(), fields), context);
        try (uploads) {
            long rows = 0;
            for (int part = 0; part < job.plan().layout().partCount(); part++) {
                rows += writePart(job, part, uploads, execution);
            }
            if (rows == 0) {
                List<Field> fields = List.of(Field.TIME, StateLayout.PART);
                Plan marker = new Plan.Values(List.of(DataType.LONG, DataType.LONG),
                        List.of(List.of(source.minTime(), (long) StateLayout.NO_GROUPS)));
                store(marker, fields, fields.size(), source, uploads, execution);
            }
            return uploads.await().stream().map(file -> stateOf(source, file)).toList();
        } catch (RuntimeException e) {
            uploads.discard();
            throw e;
        }
    }

    private long writePart(Job job, int part, SegmentUploads uploads, Execution execution) {
        SegmentRef source = job.source();
        List<Plan> stretches = SegmentTimes.overlap(source, List.of(Interval.ETERNITY)).stream()
                .map(stretch -> job.plan().storedPart(part, job.view(), stretch))
                .toList();
        StateLayout layout = job.plan().layout();
        List<Field> fields = layout.fieldsOf(part);
        int keyCount = fields.size() - (part == 0 ? layout.fields().size() - layout.keyCount() : 0);
        return stretches.isEmpty() ? 0 : store(
                Optimizer.simplify(new Plan.UnionAll(stretches)), fields, keyCount, source, uploads, execution);
    }

    private long store(
            Plan plan, List<Field> fields, int keyCount, SegmentRef source, SegmentUploads uploads,
            Execution execution) {
        Map<String, List<SegmentRef>> read = new HashMap<>();
        Plans.find(plan, Plan.Scan.class).forEach(scan -> read.put(scan.table(), List.of(source)));
        RowSource rows = scans.open(new Fragment(plan, read, Map.of(), QueryOptions.UNCACHED), execution);
        TimeChunks chunk = new TimeChunks(Granularity.ALL, List.of(source.chunk()));
        SegmentSink sink = new SegmentSink(execution, chunk, BY_PART, List.of(), null, uploads);
        AtomicLong count = new AtomicLong();
        RowCollector.drain(rows, plan.types(), execution, () -> {
            SegmentSink.Lane lane = sink.newLane();
            return batch -> lane.add(count.getAndAdd(batch.size()), new RowBatch(fields, keyCount, batch));
        });
        sink.finish();
        return count.get();
    }

    /** The catalog takes a state only while its source is visible in just the time that it was made from. */
    private static NewSegment stateOf(SegmentRef source, NewSegment written) {
        SegmentRef file = written.segment();
        SegmentRef state = new SegmentRef(file.id(), file.storageKey(), file.chunk(), source.visible(), file.minTime(),
                file.maxTime(), file.rows(), file.bytes(), file.ranges());
        return new NewSegment(state, written.schema(), source.id());
    }
}
