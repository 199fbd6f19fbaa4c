package dev.rowan.metadata.coordinator;

import dev.rowan.contracts.catalog.DruidSegments;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.node.Node;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.fanout.Placement;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The newest version of a table, in the shapes of Druid's coordinator. Any node can read any segment. */
final class DataSource {
    static final String TIER = "_default_tier";
    /** Druid lists the latest time first. */
    static final Comparator<Interval> LATEST_FIRST =
            Comparator.comparingLong(Interval::start).thenComparingLong(Interval::end).reversed();

    private final TableSnapshot snapshot;
    private final List<Node> servers;
    private @Nullable DruidSegments shards;

    record Totals(long size, long count) {
        static Totals of(Collection<SegmentRef> segments) {
            return new Totals(segments.stream().mapToLong(SegmentRef::bytes).sum(), segments.size());
        }
    }

    record Segment(
            String dataSource,
            String interval,
            String version,
            Map<String, String> loadSpec,
            String dimensions,
            String metrics,
            Map<String, Object> shardSpec,
            int binaryVersion,
            long size,
            String identifier) {
        /** That of Druid's own format, which its clients insist on. */
        private static final int BINARY_VERSION = 9;

        static Segment of(String table, SegmentRef ref, SegmentSchema schema, long time, Map<String, Object> shard) {
            return new Segment(
                    table, Intervals.format(ref.chunk()), Instants.format(time),
                    Map.of("type", "rowan", "key", ref.storageKey()),
                    String.join(",", DruidSegments.columnNames(schema, false)),
                    String.join(",", DruidSegments.columnNames(schema, true)), shard, BINARY_VERSION, ref.bytes(),
                    ref.id());
        }
    }

    record Served(Segment metadata, List<String> servers) {}

    record Full(String name, Map<String, Object> properties, List<Segment> segments) {}

    DataSource(TableSnapshot snapshot, List<Node> servers) {
        this.snapshot = snapshot;
        this.servers = servers;
    }

    String name() {
        return snapshot.table().name();
    }

    List<SegmentRef> segments() {
        return snapshot.table().segments();
    }

    Optional<SegmentRef> segment(String id) {
        return segments().stream().filter(segment -> segment.id().equals(id)).findAny();
    }

    /** The segments of each time chunk that lies within the interval. */
    Map<Interval, List<SegmentRef>> chunksWithin(Interval interval) {
        return segments().stream().filter(segment -> interval.encloses(segment.chunk())).collect(
                Collectors.groupingBy(SegmentRef::chunk, () -> new TreeMap<>(LATEST_FIRST), Collectors.toList()));
    }

    Segment describe(SegmentRef segment) {
        if (shards == null) {
            shards = new DruidSegments(snapshot);
        }
        return Segment.of(
                name(), segment, snapshot.schemaOf(segment), snapshot.detailsOf(segment).committedAt(),
                shards.shardSpec(segment));
    }

    /** In full, or by id. */
    List<?> list(List<SegmentRef> segments, boolean full) {
        return segments.stream().map(segment -> full ? describe(segment) : segment.id()).toList();
    }

    List<Node> serversOf(SegmentRef segment) {
        return Placement.replicas(segment, servers);
    }

    Served served(SegmentRef segment) {
        return new Served(describe(segment), serversOf(segment).stream().map(Node::hostAndPort).toList());
    }

    Full full() {
        return new Full(name(), Map.of(), segments().stream().map(this::describe).toList());
    }

    Map<String, Object> summary() {
        Totals totals = Totals.of(segments());
        long replicated = totals.size() * Math.min(Placement.REPLICAS, servers.size());
        Map<String, Object> all =
                new TreeMap<>(Map.of("count", totals.count(), "size", totals.size(), "replicatedSize", replicated));
        List<Interval> time = Interval.condense(segments().stream().map(SegmentRef::chunk).toList());
        if (!time.isEmpty()) {
            all.put("minTime", Instants.format(time.getFirst().start()));
            all.put("maxTime", Instants.format(time.getLast().end()));
        }
        Map<String, Long> tier =
                Map.of("size", totals.size(), "replicatedSize", replicated, "segmentCount", totals.count());
        return Map.of("tiers", Map.of(TIER, tier), "segments", all);
    }
}
