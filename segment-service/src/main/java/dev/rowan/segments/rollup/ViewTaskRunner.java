package dev.rowan.segments.rollup;

import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.planner.rollup.RollupCompiler;
import dev.rowan.planner.rollup.RollupDefinition;
import dev.rowan.planner.rollup.RollupPlan;
import dev.rowan.planner.rollup.ViewPlanner;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.segments.ingest.PinnedCatalog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** Creates and drops views. A new view is committed together with its states, and no writer waits for it. */
final class ViewTaskRunner implements TaskRunner {
    /** Segments that come during a pass are left to the next. Readers aggregate what the last one misses. */
    private static final int PASSES = 3;

    private final Supplier<PinnedCatalog> catalogs;
    private final StateWriter writer;

    ViewTaskRunner(Supplier<PinnedCatalog> catalogs, StateWriter writer) {
        this.catalogs = catalogs;
        this.writer = writer;
    }

    @Override
    public Set<String> types() {
        return Set.of(ViewPlanner.TASK_TYPE);
    }

    @Override
    public TableChange run(TaskDefinition task, TaskContext context) {
        PinnedCatalog catalog = catalogs.get();
        SqlStatement statement = SqlTask.of(task).statement();
        TableChange change = withStates(ViewPlanner.plan(statement, catalog), catalog, context);
        return statement.isDryRun() ? TableChange.none(change.table()) : change;
    }

    private TableChange withStates(TableChange change, PinnedCatalog catalog, TaskContext context) {
        String definition = change.properties().definition();
        return definition == null
                ? change
                : change.withReadAt(catalog.revision())
                        .withAdded(backfill(change.table(), RollupDefinition.parse(definition), context));
    }

    private List<NewSegment> backfill(String view, RollupDefinition definition, TaskContext context) {
        RollupPlan plan = RollupCompiler.compile(definition);
        Set<String> done = new HashSet<>();
        List<NewSegment> states = new ArrayList<>();
        LongAdder rows = new LongAdder();
        context.reportProgress(() -> new TaskProgress(rows.sum(), 0, 0, 0, 0, 0, List.of()));
        for (int pass = 0; pass < PASSES; pass++) {
            List<StateWriter.Job> jobs = catalogs.get().snapshot(definition.source()).table().segments().stream()
                    .filter(source -> done.add(source.id()))
                    .map(source -> new StateWriter.Job(view, plan, source))
                    .toList();
            writer.write(jobs, context, (_, failure) -> {
                throw failure;
            }).values().forEach(states::addAll);
            jobs.forEach(job -> rows.add(job.source().rows()));
        }
        context.log("Aggregated %d segment(s) into %d file(s)".formatted(done.size(), states.size()));
        return states;
    }
}
