package dev.rowan.segments.rollup;

import com.google.common.collect.Maps;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.ViewMaintainer;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.rollup.RollupDefinition;
import dev.rowan.planner.rollup.RollupPlan;
import dev.rowan.planner.rollup.RollupVersion;
import dev.rowan.segments.ingest.PinnedCatalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Adds to each change of a table the states that its views keep for the segments that it brings. */
final class ViewMaintenance implements ViewMaintainer {
    private final Supplier<PinnedCatalog> catalogs;
    private final StateWriter writer;

    ViewMaintenance(Supplier<PinnedCatalog> catalogs, StateWriter writer) {
        this.catalogs = catalogs;
        this.writer = writer;
    }

    @Override
    public Commit maintain(TableChange change, TaskContext context) {
        if (!change.touchesRows() || change.kind() == ChangeKind.DEFINE || change.kind() == ChangeKind.DROP) {
            return Commit.of(change);
        }
        PinnedCatalog catalog = catalogs.get();
        TableSnapshot table = catalog.snapshot(change.table());
        catalog.rollup(change.table()).ifPresent(rollup -> rollup.checkReplaceable(change.replaced()));
        List<StateWriter.Job> jobs = new ArrayList<>();
        for (String name : table.state().views().keySet()) {
            catalog.rollup(name).ifPresent(view -> {
                view.checkReplaceable(change.replaced());
                jobs.addAll(jobs(view, table.table(), change, context));
            });
        }
        List<TableChange> changes = new ArrayList<>(List.of(change));
        writer.write(jobs, context, (job, failure) -> warn(job.view(), failure, context))
                .forEach((view, states) -> changes.add(TableChange.states(view, catalog.revision(), states)));
        return new Commit(changes);
    }

    private static List<StateWriter.Job> jobs(
            RollupVersion view, Table table, TableChange change, TaskContext context) {
        if (change.added().stream().anyMatch(added -> RollupDefinition.of(added.schema()).isPresent())) {
            return List.of();
        }
        Map<String, Field> fields = new HashMap<>(Maps.uniqueIndex(table.fields(), Field::name));
        RollupPlan plan;
        try {
            change.added().stream().map(added -> added.schema().fields()).distinct().flatMap(List::stream)
                    .forEach(field -> fields.merge(field.name(), field,
                            (known, added) -> new Field(known.name(), DataType.wider(known.type(), added.type()))));
            plan = view.planOver(List.copyOf(fields.values()));
        } catch (RowanException e) {
            warn(view.name(), e, context);
            return List.of();
        }
        return Stream.concat(change.added().stream().map(NewSegment::segment), narrowed(table, change))
                .filter(view::keeps)
                .map(source -> new StateWriter.Job(view.name(), plan, source))
                .toList();
    }

    /** The segments of which the change replaces only some time, as they will be. Their states go with the rest. */
    private static Stream<SegmentRef> narrowed(Table table, TableChange change) {
        return change.replaced().isEmpty() ? Stream.empty() : table.segments().stream()
                .filter(segment -> !Interval.intersect(segment.visible(), change.replaced()).isEmpty())
                .map(old -> new SegmentRef(old.id(), old.storageKey(), old.chunk(),
                        Interval.subtract(old.visible(), change.replaced()), old.minTime(), old.maxTime(), old.rows(),
                        old.bytes(), old.ranges()));
    }

    /** A view must not hold up its table's rows. Reading it then fails, as its query on those rows would. */
    private static void warn(String view, RowanException failure, TaskContext context) {
        context.log("Warning: the query of the view [" + view + "] fails on these rows: " + failure.getMessage());
    }
}
