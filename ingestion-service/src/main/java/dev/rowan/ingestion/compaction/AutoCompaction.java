package dev.rowan.ingestion.compaction;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.compaction.CompactionConfigs;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.spec.CompactionConfig;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Queues a {@code compact} task for each table that needs one and has none. */
@Component
final class AutoCompaction {
    private static final Duration ROUND = Duration.ofSeconds(5);
    private static final Duration FINISH = Duration.ofDays(1);

    /** A table that has not changed is looked at again this seldom, for what has settled meanwhile. */
    private static final Duration RECHECK = Duration.ofMinutes(1);

    private static final int DEFAULT_SETTLE_SECONDS = 600;

    private final CatalogApi catalog;
    private final CompactionTasks tasks;
    private final CompactionConfigs configs;
    private final LiveNodes nodes;
    private final Duration settle;
    private final Map<String, Idle> idle = new HashMap<>();
    private final Set<String> hurried = new HashSet<>();
    private long nextRound;

    /** A table that had nothing to do at this version and with this configuration. */
    private record Idle(long version, @Nullable String config, long until) {}

    AutoCompaction(CatalogApi catalog, TaskStore tasks, CompactionConfigs configs, LiveNodes nodes, Settings settings) {
        this.catalog = catalog;
        this.tasks = new CompactionTasks(tasks);
        this.configs = configs;
        this.nodes = nodes;
        settle = settings.seconds("ROWAN_COMPACTION_DELAY_SECONDS", DEFAULT_SETTLE_SECONDS);
    }

    /** Has every table's present backlog done without waiting for anything to settle, and whatever that costs. */
    synchronized void hurry() {
        hurried.addAll(versions().keySet());
        idle.clear();
        nextRound = 0;
        queueTasks();
    }

    /** Does nothing until the next round is due, which is at once while tables wait for a slot. */
    synchronized void queueTasks() {
        long now = System.currentTimeMillis();
        if (now < nextRound) {
            return;
        }
        nextRound = now + ROUND.toMillis();
        Map<String, Long> versions = versions();
        Map<String, String> stored = configs.all();
        hurried.retainAll(versions.keySet());
        idle.entrySet().removeIf(entry -> entry.getValue().until() <= now
                || !Objects.equals(versions.get(entry.getKey()), entry.getValue().version())
                || !Objects.equals(stored.get(entry.getKey()), entry.getValue().config()));
        List<String> names = new ArrayList<>(Sets.difference(versions.keySet(), idle.keySet()));
        int slots = Math.min(ClusterConfig.of(stored).maxCompactionTaskSlots(), nodes.withRole(Role.SEGMENT).size());
        if (names.isEmpty() || slots == 0) {
            return;
        }
        List<TaskStatus> unfinished = tasks.unfinished();
        unfinished.forEach(task -> names.remove(task.table()));
        Collections.shuffle(names);
        long free = slots - unfinished.stream().filter(CompactionTasks::isAutomatic).count();
        while (free > 0 && !names.isEmpty()) {
            String name = names.removeLast();
            free -= queueTask(name, requireNonNull(versions.get(name)), stored, now) ? 1 : 0;
        }
        nextRound = names.isEmpty() ? nextRound : now;
    }

    private boolean queueTask(String name, long version, Map<String, String> stored, long now) {
        TableSnapshot table = catalog.table(name, version);
        CompactionConfig config = configOf(stored, name);
        CompactionPlanner planner = hurried.contains(name)
                ? new CompactionPlanner(table, System.currentTimeMillis(), Duration.ZERO, Duration.ZERO)
                : planner(table);
        Backlog backlog = Backlog.of(planner, config);
        if (backlog.fitsOneTask()) {
            hurried.remove(name);
        }
        if (backlog.isEmpty()) {
            idle.put(name, new Idle(version, stored.get(name), now + Math.min(RECHECK.toMillis(), settle.toMillis())));
            return false;
        }
        return tasks.queue(backlog, config, now);
    }

    /** Of the tables with these names, or of all. */
    List<Map<String, @Nullable Object>> status(Predicate<String> wanted) {
        Map<String, String> stored = configs.all();
        return new TreeMap<>(versions()).entrySet().stream().filter(table -> wanted.test(table.getKey())).map(table -> {
            CompactionPlanner planner = planner(catalog.table(table.getKey(), table.getValue()));
            return Backlog.of(planner, configOf(stored, table.getKey()))
                    .status(segment -> !planner.hasSettled(segment));
        }).toList();
    }

    /** A view's files follow those of its table. */
    private Map<String, Long> versions() {
        CatalogHead head = catalog.head();
        Map<String, Long> versions = new HashMap<>(head.tables());
        versions.keySet().removeAll(head.views().keySet());
        return versions;
    }

    private CompactionPlanner planner(TableSnapshot table) {
        return new CompactionPlanner(table, System.currentTimeMillis(), settle, FINISH);
    }

    private static @Nullable CompactionConfig configOf(Map<String, String> stored, String table) {
        String json = stored.get(table);
        return json == null ? null : CompactionConfig.parse(JsonMapper.shared().readTree(json));
    }
}
