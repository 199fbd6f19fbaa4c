package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.Deduplication;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.task.PartRunner;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.segments.dedupe.Deduplicator;
import dev.rowan.segments.dedupe.StoredIds;
import dev.rowan.segments.scan.SegmentCache;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A load that drops repeats. One node reads it all, under a lease, so that no other writer adds ids meanwhile. It reads
 * on every core until the input turns out to repeat itself, and then starts again in order, so that the first is kept.
 */
record DeduplicatingLoad(BatchLoader loader, SegmentCache segments, Function<OptionalLong, PinnedCatalog> snapshots) {
    private static final class OrderMatters extends RuntimeException {}

    TableChange load(
            IndexSpec spec, Deduplication rule, BiFunction<Catalog, ReadSchema, RecordSource> input,
            TaskContext context) {
        String table = spec.schema().table();
        LoadPlan plan = loader.plan(spec, new ConcurrentHashMap<>());
        List<Interval> covered = BatchLoader.chunksOf(plan).covered();
        PinnedCatalog catalog = snapshots.apply(OptionalLong.of(context.lease(table, covered)));
        List<Interval> ignored = spec.mode() == IndexSpec.Mode.APPEND ? List.of() : covered;
        StoredIds stored = new StoredIds(rule, plan.segmentGranularity(), catalog.snapshot(table), ignored, segments);
        for (int readers = Integer.MAX_VALUE; ; readers = 1) {
            DetachedTask attempt = partOf(context);
            try (Execution execution = attempt.execution(); Execution reading = execution.part(readers)) {
                Deduplicator repeats = new Deduplicator(stored, execution);
                PartRunner.Written written = loader.write(spec, plan,
                        schema -> new Watched(input.apply(catalog, schema), repeats, reading), true, repeats, attempt);
                TableChange change = BatchLoader.changeOf(spec, plan, written, context);
                checkReplacesAll(stored, Interval.intersect(repeats.chunks(), ignored), change);
                return repeats.record(change, repeats.write(table, loader.store(), attempt));
            } catch (OrderMatters _) {
                context.log("Starting again with one reader, as the input repeats an id");
                attempt.rollBack();
            }
        }
    }

    private static DetachedTask partOf(TaskContext task) {
        DetachedTask part = new DetachedTask(task.execution().part(Integer.MAX_VALUE)) {
            @Override
            public void log(String line) {
                task.log(line);
            }
        };
        task.reportProgress(part::progress);
        task.onRollback(part::rollBack);
        return part;
    }

    /** Which time an overwrite replaces is known only at its end. The ids that it ignored must all go. */
    private static void checkReplacesAll(StoredIds stored, List<Interval> ignored, TableChange change) {
        if (stored.holdsAnyIn(Interval.subtract(ignored, change.replaced()))) {
            throw RowanException.invalid("The table [%s] notices repeats within each %s, and this load would replace "
                    + "only part of one. Use that segmentGranularity, or set dropExisting with intervals",
                    change.table(), JsonValues.write(stored.chunks().toJson()));
        }
    }

    /** Gives up once several readers have had records and an id has come twice. */
    private record Watched(RecordSource input, Deduplicator repeats, Execution reading) implements RecordSource {
        @Override
        public void read(Execution execution, Supplier<Consumer<Records>> consumers) {
            Set<Thread> readers = ConcurrentHashMap.newKeySet();
            input.read(reading, () -> {
                Consumer<Records> consumer = consumers.get();
                return records -> {
                    readers.add(Thread.currentThread());
                    consumer.accept(records);
                    if (repeats.hasSeenAnIdTwice() && readers.size() > 1) {
                        throw new OrderMatters();
                    }
                };
            });
        }

        @Override
        public Set<String> timeFields() {
            return input.timeFields();
        }

        @Override
        public long bytesRead() {
            return input.bytesRead();
        }

        @Override
        public long totalBytes() {
            return input.totalBytes();
        }
    }
}
