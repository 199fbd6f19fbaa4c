package dev.rowan.ingestion.compaction;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.CompactionConfig;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Periods;
import dev.rowan.planner.ingest.CompactionTarget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joda.time.DateTimeZone;

/**
 * Decides what to compact in one version of a table. It touches nothing.
 *
 * @param settle how long a time chunk that a task has changed is left alone, as more may be coming
 * @param finish how long after its last change a chunk is merged whatever that costs
 */
record CompactionPlanner(TableSnapshot table, long now, Duration settle, Duration finish) {
    static final int MAX_SEGMENTS_PER_TASK = 2000;

    /** Streams need their next merge soon, and a table has one task at a time. */
    private static final long MAX_ROWS_PER_TASK = 20_000_000;

    private static final long FULL_ROWS = Partitioning.DEFAULT.rowsPerSegment() / 2;
    private static final long FULL_BYTES = 256L << 20;
    private static final long FULL_IDS = 100_000_000;

    /** Each list is to be merged. They differ in time chunk or in kind, and the longest comes first. */
    List<List<SegmentRef>> merges() {
        Map<SegmentSchema, Integer> numbers = new HashMap<>();
        int[] kinds = table.schemas().stream()
                .mapToInt(schema -> numbers.computeIfAbsent(CompactionTarget.kindOf(schema), _ -> numbers.size()))
                .toArray();
        Stream<List<SegmentRef>> ofRows = grouped(
                        table.table().segments(),
                        segment -> List.of(segment.chunk(), kinds[table.detailsOf(segment).schema()]))
                .map(this::merge);
        return Stream.concat(ofRows, grouped(table.ids(), SegmentRef::chunk).map(CompactionPlanner::mergeIds))
                .filter(segments -> !segments.isEmpty())
                .sorted(Comparator.<List<SegmentRef>>comparingInt(List::size).reversed())
                .toList();
    }

    private List<SegmentRef> merge(List<SegmentRef> alike) {
        if (alike.size() == 1) {
            return List.of();
        }
        long quiet = now - alike.stream().mapToLong(segment -> table.detailsOf(segment).committedAt()).max().orElse(0);
        Tiers tiers = quiet >= finish.toMillis() ? Tiers.ALL : quiet >= settle.toMillis() ? Tiers.QUIET : Tiers.BUSY;
        // Rollup is perfect only once all of a chunk's rows have been through one merge.
        boolean takesFull = !tiers.equals(Tiers.BUSY) && table.schemaOf(alike.getFirst()).rollup();
        List<Tiers.Run> runs = grouped(alike.stream().filter(this::hasSettled).toList(), this::runOf)
                .map(Tiers.Run::new)
                .filter(run -> takesFull || !isFull(run))
                .toList();
        return tiers.choose(runs, MAX_SEGMENTS_PER_TASK);
    }

    /** A compaction, or a load that was partitioned by range, cut its segments where it meant to. */
    private Object runOf(SegmentRef segment) {
        SegmentDetails details = table.detailsOf(segment);
        boolean deliberate = details.kind() == ChangeKind.COMPACT
                || !segment.ranges().isEmpty()
                || CompactionTarget.partitioningOf(table.schemaOf(segment)).isPresent();
        return deliberate ? details.origin() : segment.id();
    }

    private static boolean isFull(Tiers.Run run) {
        return run.segments().size() > 1 || run.rows() >= FULL_ROWS || run.segments().getFirst().bytes() >= FULL_BYTES;
    }

    boolean hasSettled(SegmentRef segment) {
        SegmentDetails details = table.detailsOf(segment);
        return !details.kind().undoable() || now - details.committedAt() >= settle.toMillis();
    }

    /** The files of one write have ids that differ only after the last underscore. */
    private static List<SegmentRef> mergeIds(List<SegmentRef> files) {
        List<Tiers.Run> runs = grouped(files, file -> file.id().substring(0, file.id().lastIndexOf('_')))
                .map(Tiers.Run::new)
                .filter(run -> run.rows() < FULL_IDS)
                .toList();
        return Tiers.IDS.choose(runs, MAX_SEGMENTS_PER_TASK);
    }

    /** The segments that are old enough for a configuration's target and do not meet it, by chunk and newest first. */
    List<List<SegmentRef>> unmet(CompactionConfig config, CompactionTarget target) {
        Predicate<SegmentRef> isRecent = recent(config, target);
        List<SegmentRef> unmet = table.table().segments().reversed().stream()
                .filter(segment -> !isRecent.test(segment) && !target.isMetBy(segment, table.schemaOf(segment)))
                .toList();
        return grouped(unmet, segment -> chunkOf(segment, target))
                .filter(segments -> segments.stream().allMatch(this::hasSettled))
                .toList();
    }

    /** The offset counts back from the present at most, so that one row in the far future does not age all others. */
    Predicate<SegmentRef> recent(CompactionConfig config, CompactionTarget target) {
        long latest = Math.min(
                now, table.table().segments().stream().mapToLong(segment -> segment.chunk().end()).max().orElse(now));
        long horizon = Periods.add(latest, config.skipOffset(), -1, DateTimeZone.UTC);
        return segment -> {
            long end = chunkOf(segment, target).end();
            return horizon < latest && (end == Interval.ETERNITY.end() ? segment.maxTime() + 1 : end) > horizon;
        };
    }

    private static Interval chunkOf(SegmentRef segment, CompactionTarget target) {
        Granularity chunks = target.chunks();
        return chunks == null ? segment.chunk() : chunks.bucket(segment.maxTime());
    }

    /** As many of the first groups as one task should take, which is at least one. */
    static List<SegmentRef> oneTask(List<List<SegmentRef>> groups) {
        List<SegmentRef> taken = new ArrayList<>();
        long rows = 0;
        for (List<SegmentRef> group : groups) {
            rows += new Tiers.Run(group).rows();
            if (!taken.isEmpty() && (rows > MAX_ROWS_PER_TASK || taken.size() + group.size() > MAX_SEGMENTS_PER_TASK)) {
                break;
            }
            taken.addAll(group);
        }
        return taken;
    }

    private static Stream<List<SegmentRef>> grouped(List<SegmentRef> segments, Function<SegmentRef, Object> key) {
        return segments.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream();
    }
}
