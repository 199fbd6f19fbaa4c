package dev.rowan.ingestion.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A task's report in Druid's shape, live while it runs. The fields that Druid lacks come last. */
record DruidTaskReport(String type, String taskId, Payload payload) {
    private static final String TYPE = "ingestionStatsAndErrors";
    private static final String PHASE = "buildSegments";

    record Payload(
            String ingestionState,
            Map<String, List<Map<String, Object>>> unparseableEvents,
            Map<String, RowStats> rowStats,
            @Nullable String errorMsg,
            boolean segmentAvailabilityConfirmed,
            long segmentAvailabilityWaitTimeMs,
            Map<String, Long> recordsProcessed,
            int segmentsPublished,
            long totalBytes,
            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, Object> dryRun) {}

    record RowStats(
            long processed,
            long processedBytes,
            long processedWithError,
            long thrownAway,
            long unparseable,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) long duplicates) {}

    static Map<String, DruidTaskReport> of(TaskStatus task) {
        TaskProgress rows = task.progress();
        String state = switch (task.state()) {
            case PENDING, WAITING -> "NOT_STARTED";
            case RUNNING, FAILED -> "BUILD_SEGMENTS";
            case SUCCESS -> "COMPLETED";
        };
        RowStats stats = new RowStats(
                rows.processed(), rows.processedBytes(), rows.processedWithError(), rows.thrownAway(),
                rows.unparseable(), rows.duplicates());
        Payload payload = new Payload(
                state,
                rows.unparseableEvents().isEmpty() ? Map.of() : Map.of(PHASE, rows.unparseableEvents()),
                Map.of("determinePartitions", new RowStats(0, 0, 0, 0, 0, 0), PHASE, stats),
                task.error(),
                task.state() == TaskState.SUCCESS,
                0,
                Map.of(),
                task.segmentsPublished(),
                rows.totalBytes(),
                rows.dryRun());
        return Map.of(TYPE, new DruidTaskReport(TYPE, task.id(), payload));
    }
}
