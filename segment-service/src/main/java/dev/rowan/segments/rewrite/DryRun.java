package dev.rowan.segments.rewrite;

import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.time.Interval;
import dev.rowan.segments.ingest.PinnedCatalog;
import dev.rowan.segments.scan.SegmentCache;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs a task but for its commit, and reports what that would have changed. It takes no lease, so it blocks nobody. */
public final class DryRun implements TaskContext {
    private final TaskContext task;
    private final Function<OptionalLong, PinnedCatalog> snapshots;
    private final long revision;
    private volatile Supplier<TaskProgress> progress = () -> TaskProgress.NONE;

    public DryRun(TaskContext task, Function<OptionalLong, PinnedCatalog> snapshots) {
        this.task = task;
        this.snapshots = snapshots;
        revision = snapshots.apply(OptionalLong.empty()).revision();
    }

    public TableChange run(Function<TaskContext, TableChange> work, SegmentCache segments) {
        TableChange change = work.apply(this);
        PinnedCatalog catalog = snapshots.apply(OptionalLong.of(change.readAt() > 0 ? change.readAt() : revision));
        try {
            Map<String, Object> report = new ChangeReport(catalog.snapshot(change.table()), change, segments)
                    .compute(task.execution());
            TaskProgress last = progress.get().withDryRun(report);
            task.reportProgress(() -> last);
        } finally {
            change.added().forEach(added -> segments.forget(added.segment().storageKey()));
        }
        log("This was a dry run, so nothing is committed");
        return TableChange.none(change.table());
    }

    @Override
    public long lease(String table, List<Interval> intervals) {
        return revision;
    }

    @Override
    public void reportProgress(Supplier<TaskProgress> source) {
        progress = source;
        task.reportProgress(source);
    }

    @Override
    public Execution execution() {
        return task.execution();
    }

    @Override
    public void log(String line) {
        task.log(line);
    }

    @Override
    public void onRollback(Runnable cleanup) {
        task.onRollback(cleanup);
    }
}
