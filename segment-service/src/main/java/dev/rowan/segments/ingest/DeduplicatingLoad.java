package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.Deduplication;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.task.PartRunner;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.segments.dedupe.Deduplicator;
import dev.rowan.segments.dedupe.StoredIds;
import dev.rowan.segments.scan.SegmentCache;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A load that drops repeats. One node reads it all, under a lease, so that no other writer adds ids meanwhile. */
record DeduplicatingLoad(BatchLoader loader, SegmentCache segments, Function<OptionalLong, PinnedCatalog> snapshots) {
    TableChange load(
            IndexSpec spec, Deduplication rule, BiFunction<Catalog, ReadSchema, RecordSource> input,
            TaskContext context) {
        String table = spec.schema().table();
        LoadPlan plan = loader.plan(spec, new ConcurrentHashMap<>());
        List<Interval> covered = BatchLoader.chunksOf(plan).covered();
        PinnedCatalog catalog = snapshots.apply(OptionalLong.of(context.lease(table, covered)));
        List<Interval> ignored = spec.mode() == IndexSpec.Mode.APPEND ? List.of() : covered;
        StoredIds stored = new StoredIds(rule, plan.segmentGranularity(), catalog.snapshot(table), ignored, segments);
        Deduplicator repeats = new Deduplicator(stored, context.execution());
        PartRunner.Written written =
                loader.write(spec, plan, schema -> input.apply(catalog, schema), true, repeats, context);
        TableChange change = BatchLoader.changeOf(spec, plan, written, context);
        // Which time an overwrite replaces is known only now.
        List<Interval> unchecked = Interval.subtract(Interval.intersect(repeats.chunks(), ignored), change.replaced());
        if (stored.holdsAnyIn(unchecked)) {
            throw RowanException.invalid("The table [%s] notices repeats within each %s, and this load would replace "
                    + "only part of one. Use that segmentGranularity, or set dropExisting with intervals",
                    table, JsonValues.write(stored.chunks().toJson()));
        }
        return repeats.record(change, repeats.write(table, loader.store(), context));
    }
}
