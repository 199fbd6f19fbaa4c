package dev.rowan.metadata.correction;

import dev.rowan.contracts.spec.KillSpec;
import dev.rowan.contracts.spec.SegmentChoice;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.time.Intervals;
import dev.rowan.metadata.database.Columns;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Druid has these on its coordinator, and since version 32 on its overlord too. */
@RestController
@RequestMapping({"/druid/coordinator/v1/datasources/{table}", "/druid/indexer/v1/datasources/{table}"})
class MarkController {
    private final Marks marks;
    private final TaskStore tasks;

    record Changed(int numChangedSegments, boolean segmentStateChanged) {
        static Changed by(Supplier<Integer> marking) {
            int count = Corrections.patiently(marking);
            return new Changed(count, count > 0);
        }
    }

    MarkController(Marks marks, TaskStore tasks) {
        this.marks = marks;
        this.tasks = tasks;
    }

    @PostMapping("/markUnused")
    Changed markUnused(@PathVariable String table, @RequestBody JsonNode body) {
        return Changed.by(() -> marks.markUnused(table, SegmentChoice.parse(body)));
    }

    @PostMapping("/markUsed")
    Changed markUsed(@PathVariable String table, @RequestBody JsonNode body) {
        return Changed.by(() -> marks.markUsed(table, SegmentChoice.parse(body)));
    }

    @DeleteMapping
    Changed markAllUnused(@PathVariable String table) {
        return Changed.by(() -> marks.markUnused(table, SegmentChoice.ALL));
    }

    @PostMapping
    Changed markAllUsed(@PathVariable String table) {
        return Changed.by(() -> marks.markUsed(table, SegmentChoice.ALL));
    }

    @DeleteMapping("/segments/{id}")
    Changed markOneUnused(@PathVariable String table, @PathVariable String id) {
        return Changed.by(() -> marks.markUnused(table, SegmentChoice.of(List.of(id))));
    }

    @PostMapping("/segments/{id}")
    Changed markOneUsed(@PathVariable String table, @PathVariable String id) {
        return Changed.by(() -> marks.markUsed(table, SegmentChoice.of(List.of(id))));
    }

    @DeleteMapping("/intervals/{interval}")
    Map<String, String> kill(@PathVariable String table, @PathVariable String interval) {
        String id = "api-issued_kill_" + UUID.randomUUID();
        String payload = Columns.toJson(Map.of(
                "type", KillSpec.TYPE, "dataSource", table,
                "interval", Intervals.format(Intervals.parseInPath(interval))));
        tasks.submit(new TaskDefinition(id, KillSpec.TYPE, table, payload));
        return Map.of("task", id);
    }
}
