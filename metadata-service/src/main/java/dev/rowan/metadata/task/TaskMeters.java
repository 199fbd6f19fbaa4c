package dev.rowan.metadata.task;

import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.metadata.database.Write;
import dev.rowan.service.monitor.IngestMeters;
import dev.rowan.service.monitor.Meters;
import dev.rowan.service.monitor.PolledGauges;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The meters of tasks. A task is counted by the one replica that ends it, once that has been committed. */
@Component
final class TaskMeters {
    private static final List<TaskState> ACTIVE = List.of(TaskState.PENDING, TaskState.WAITING, TaskState.RUNNING);

    private final IngestMeters ingestion;
    private final Counter succeeded;
    private final Counter failed;

    TaskMeters(Meters meters, IngestMeters ingestion, Tasks tasks) {
        this.ingestion = ingestion;
        this.succeeded = meters.registry().counter("tasks.ended", "outcome", "success");
        this.failed = meters.registry().counter("tasks.ended", "outcome", "failed");
        PolledGauges active = new PolledGauges(meters, "tasks", "Tasks that have not ended");
        meters.refreshWith(() -> active.set(ACTIVE.stream().collect(Collectors.toMap(
                state -> Tags.of("state", state.name().toLowerCase(Locale.ROOT)), tasks::countByState))));
    }

    void ended(Write write, boolean success) {
        write.afterCommit((success ? succeeded : failed)::increment);
    }

    /** Rows count only if they came from outside, and not those that a compaction or a correction moves. */
    void committed(Write write, Commit commit, TaskProgress rows) {
        commit.changes().stream().findFirst()
                .filter(change -> change.kind().loads() && rows.dryRun() == null)
                .ifPresent(change -> write.afterCommit(() -> {
                    ingestion.read(change.table(), IngestMeters.Source.BATCH, rows.processed(), rows.thrownAway(),
                            rows.duplicates(), rows.unparseable());
                    ingestion.committed(change.table(), rows.processed(), change.added());
                }));
    }
}
