package dev.rowan.ingestion.compaction;

import com.google.common.hash.Hashing;
import dev.rowan.contracts.spec.CompactSpec;
import dev.rowan.contracts.spec.CompactionConfig;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The tasks of automatic compaction in the queue. */
record CompactionTasks(TaskStore tasks) {
    private static final String ID_PREFIX = "coordinator-issued_compact_";
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(5);
    private static final int MAX_DOUBLINGS = 6;

    /** The compactions that have not ended, be they automatic or not. */
    List<TaskStatus> unfinished() {
        return tasks.list(new TaskFilter(
                Set.of(TaskState.PENDING, TaskState.WAITING, TaskState.RUNNING), null, CompactSpec.TYPE,
                Interval.ETERNITY, Integer.MAX_VALUE));
    }

    static boolean isAutomatic(TaskStatus task) {
        return task.id().startsWith(ID_PREFIX);
    }

    /** Queues the most urgent part of a backlog that is not empty. Returns false during the pause after a failure. */
    boolean queue(Backlog backlog, @Nullable CompactionConfig config, long now) {
        String table = backlog.table().table().name();
        List<TaskStatus> latest = tasks.list(new TaskFilter(
                Set.of(TaskState.SUCCESS, TaskState.FAILED), table, CompactSpec.TYPE, Interval.ETERNITY,
                MAX_DOUBLINGS));
        long failures =
                latest.stream().takeWhile(task -> isAutomatic(task) && task.state() == TaskState.FAILED).count();
        if (failures > 0
                && now < latest.getFirst().createdAt() + latest.getFirst().durationMillis()
                        + (FIRST_PAUSE.toMillis() << (failures - 1))) {
            return false;
        }
        boolean merges = config == null || backlog.unmet().isEmpty()
                || (!backlog.merges().isEmpty() && ThreadLocalRandom.current().nextBoolean());
        List<List<SegmentRef>> groups = new ArrayList<>(merges ? backlog.merges() : backlog.unmet());
        if (failures > 0) {
            // One chunk that is leased or unreadable must not hold back the others.
            Collections.shuffle(groups);
            groups = groups.subList(0, Math.max(groups.size() >> failures, 1));
        }
        ObjectNode task = merges || config == null ? JsonNodeFactory.instance.objectNode() : config.taskKeys();
        submit(table, task, CompactionPlanner.oneTask(groups), latest.isEmpty() ? "" : latest.getFirst().id());
        return true;
    }

    /** The id follows from the table's previous compaction, so of several replicas only one queues the next. */
    private void submit(String table, ObjectNode task, List<SegmentRef> segments, String previous) {
        String seed = previous.isEmpty() ? table + segments.getFirst().id() : previous;
        String id = ID_PREFIX + Hashing.murmur3_128().hashUnencodedChars(seed);
        task.put("type", CompactSpec.TYPE).put("id", id).put("dataSource", table);
        task.putObject("context").put("automatic", true);
        ArrayNode ids = task.putObject("ioConfig").putObject("inputSpec").put("type", "segments").putArray("segments");
        segments.forEach(segment -> ids.add(segment.id()));
        tasks.submit(new TaskDefinition(id, CompactSpec.TYPE, table, task.toString()), id);
    }
}
