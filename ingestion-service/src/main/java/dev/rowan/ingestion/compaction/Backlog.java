package dev.rowan.ingestion.compaction;

import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.CompactionConfig;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.planner.ingest.CompactionTarget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is left to compact in one version of a table.
 *
 * @param unmet the segments that a configuration wants changed
 * @param recent those that it leaves alone for now
 * @param problem why the configuration cannot apply, if it cannot
 */
record Backlog(
        TableSnapshot table,
        List<List<SegmentRef>> merges,
        List<List<SegmentRef>> unmet,
        Predicate<SegmentRef> recent,
        @Nullable String problem) {

    private static final List<String> STATES = List.of("AwaitingCompaction", "Compacted", "Skipped");

    static Backlog of(CompactionPlanner planner, @Nullable CompactionConfig config) {
        String problem = null;
        if (config != null) {
            try {
                CompactionTarget target = new CompactionTarget(config.target());
                target.check(planner.table());
                return new Backlog(planner.table(), planner.merges(), planner.unmet(config, target),
                        planner.recent(config, target), null);
            } catch (RowanException e) {
                problem = e.getMessage();
            }
        }
        return new Backlog(planner.table(), planner.merges(), List.of(), _ -> false, problem);
    }

    boolean isEmpty() {
        return merges.isEmpty() && unmet.isEmpty();
    }

    boolean fitsOneTask() {
        List<List<SegmentRef>> only = merges.isEmpty() ? unmet : merges;
        return (merges.isEmpty() || unmet.isEmpty())
                && CompactionPlanner.oneTask(only).size() == only.stream().mapToInt(List::size).sum();
    }

    /** In Druid's shape. A segment that has yet to settle counts as skipped. */
    Map<String, @Nullable Object> status(Predicate<SegmentRef> isUnsettled) {
        Set<String> awaiting = Stream.concat(merges.stream(), unmet.stream())
                .flatMap(List::stream)
                .map(SegmentRef::id)
                .collect(Collectors.toSet());
        Map<String, List<SegmentRef>> byState = table.table().segments().stream().collect(Collectors.groupingBy(
                segment -> STATES.get(
                        awaiting.contains(segment.id()) ? 0 : recent.or(isUnsettled).test(segment) ? 2 : 1)));
        Map<String, @Nullable Object> status = new LinkedHashMap<>();
        status.put("dataSource", table.table().name());
        status.put("scheduleStatus", "RUNNING");
        status.put("message", problem);
        for (String state : STATES) {
            List<SegmentRef> segments = byState.getOrDefault(state, List.of());
            status.put("bytes" + state, segments.stream().mapToLong(SegmentRef::bytes).sum());
            status.put("segmentCount" + state, segments.size());
            status.put("intervalCount" + state, segments.stream().map(SegmentRef::chunk).distinct().count());
        }
        return status;
    }
}
