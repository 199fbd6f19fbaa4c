package dev.rowan.ingestion.task;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Druid's API for many tasks at once. */
@RestController
@RequestMapping("/druid/indexer/v1")
class TaskListController {
    private static final Set<TaskState> ACTIVE = Set.of(TaskState.PENDING, TaskState.WAITING, TaskState.RUNNING);
    private static final Set<TaskState> ENDED = Set.of(TaskState.SUCCESS, TaskState.FAILED);
    /** As in Druid, ended tasks are listed for a day, unless the request gives an interval. */
    private static final Duration RECENT = Duration.ofDays(1);

    private final TaskStore tasks;

    TaskListController(TaskStore tasks) {
        this.tasks = tasks;
    }

    /** {@code max} and {@code createdTimeInterval} limit only the tasks that have ended. */
    @GetMapping({"/tasks", "/{state:running|pending|waiting|complete}Tasks"})
    List<DruidTaskStatus> list(
            @PathVariable(name = "state", required = false) @Nullable String stateInPath,
            @RequestParam(required = false) @Nullable String state,
            @RequestParam(required = false) @Nullable String datasource,
            @RequestParam(required = false) @Nullable String type,
            @RequestParam(required = false) @Nullable String createdTimeInterval,
            @RequestParam(required = false) @Nullable Integer max) {
        if (max != null && max < 0) {
            throw RowanException.invalid("[max] may not be negative, but is %d", max);
        }
        Set<TaskState> states = states(stateInPath != null ? stateInPath : state);
        Caller caller = Caller.current();
        List<TaskStatus> found = new ArrayList<>();
        Set<TaskState> active = states.stream().filter(ACTIVE::contains).collect(Collectors.toSet());
        if (!active.isEmpty()) {
            found.addAll(tasks.list(new TaskFilter(active, datasource, type, Interval.ETERNITY, Integer.MAX_VALUE)));
            found.removeIf(task -> !caller.mayRead(task.table()));
        }
        int limit = Objects.requireNonNullElse(max, Integer.MAX_VALUE);
        if (states.containsAll(ENDED) && limit > 0) {
            Interval created = createdTimeInterval == null
                    ? new Interval(System.currentTimeMillis() - RECENT.toMillis(), Interval.ETERNITY.end())
                    : Intervals.parse(createdTimeInterval.replace('_', '/'));
            // The tasks of tables that are hidden from the caller must not use up the limit.
            int fetched = caller.mayReadEverything() ? limit : Integer.MAX_VALUE;
            tasks.list(new TaskFilter(ENDED, datasource, type, created, fetched)).stream()
                    .filter(task -> caller.mayRead(task.table()))
                    .limit(limit)
                    .forEach(found::add);
        }
        // A task that ended between the two reads is listed once, as ended.
        Map<String, DruidTaskStatus> byId = new LinkedHashMap<>();
        found.forEach(task -> byId.put(task.id(), DruidTaskStatus.of(task)));
        return List.copyOf(byId.values());
    }

    @PostMapping("/datasources/{table}/shutdownAllTasks")
    Map<String, String> shutdownAll(@PathVariable String table) {
        List<TaskStatus> active = tasks.list(new TaskFilter(ACTIVE, table, null, Interval.ETERNITY, Integer.MAX_VALUE));
        if (active.isEmpty()) {
            throw new RowanException(RowanException.Category.NOT_FOUND, "No task is active on [" + table + "]");
        }
        active.forEach(task -> tasks.shutdown(task.id()));
        return Map.of("dataSource", table);
    }

    private static Set<TaskState> states(@Nullable String name) {
        if (name == null) {
            return EnumSet.allOf(TaskState.class);
        }
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "running" -> Set.of(TaskState.RUNNING);
            case "pending" -> Set.of(TaskState.PENDING);
            case "waiting" -> Set.of(TaskState.WAITING);
            case "complete" -> ENDED;
            default -> throw RowanException.invalid(
                    "[state] must be running, pending, waiting or complete, not [%s]", name);
        };
    }
}
