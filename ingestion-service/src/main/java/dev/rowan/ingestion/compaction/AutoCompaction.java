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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Queues a {@code compact} task for each table that needs one and has none. */
@Component
final class AutoCompaction {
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

    /** A table that had nothing to do at this version and with this configuration. */
    private record Idle(long version, @Nullable String config, long until) {}

    AutoCompaction(CatalogApi catalog, TaskStore tasks, CompactionConfigs configs, LiveNodes nodes, Settings settings) {
        this.catalog = catalog;
        this.tasks = new CompactionTasks(tasks);
        this.configs = configs;
        this.nodes = nodes;
        settle = settings.seconds("ROWAN_COMPACTION_DELAY_SECONDS", DEFAULT_SETTLE_SECONDS);
    }

    /** @param eager whether to wait for nothing to settle, and to merge whatever it costs */
    synchronized void queueTasks(boolean eager) {
        long now = System.currentTimeMillis();
        Map<String, Long> versions = versions();
        Map<String, String> stored = configs.all();
        idle.entrySet().removeIf(entry -> eager
                || entry.getValue().until() <= now
                || !Objects.equals(versions.get(entry.getKey()), entry.getValue().version())
                || !Objects.equals(stored.get(entry.getKey()), entry.getValue().config()));
        List<String> names = new ArrayList<>(Sets.difference(versions.keySet(), idle.keySet()));
        if (names.isEmpty()) {
            return;
        }
        List<TaskStatus> unfinished = tasks.unfinished();
        unfinished.forEach(task -> names.remove(task.table()));
        Collections.shuffle(names);
        long free = Math.min(ClusterConfig.of(stored).maxCompactionTaskSlots(), nodes.withRole(Role.SEGMENT).size())
                - unfinished.stream().filter(CompactionTasks::isAutomatic).count();
        for (int next = 0; next < names.size() && free > 0; next++) {
            String name = names.get(next);
            long version = requireNonNull(versions.get(name));
            TableSnapshot table = catalog.table(name, version);
            CompactionConfig config = configOf(stored, name);
            Backlog backlog = Backlog.of(
                    eager ? new CompactionPlanner(table, now, Duration.ZERO, Duration.ZERO) : planner(table), config);
            if (backlog.isEmpty()) {
                long pause = Math.min(RECHECK.toMillis(), settle.toMillis());
                idle.put(name, new Idle(version, stored.get(name), now + pause));
            } else if (tasks.queue(backlog, config, now)) {
                free--;
            }
        }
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
