package dev.rowan.query.sql;

import static dev.rowan.planner.sql.schema.SystemTable.row;

import dev.rowan.contracts.catalog.DruidSegments;
import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.fanout.Placement;
import dev.rowan.planner.sql.schema.SystemTable;
import dev.rowan.query.run.CatalogView;
import dev.rowan.service.StatusController;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@code sys} schema, with Druid's columns. */
final class SysTables {
    private static final String SCHEMA = "sys";
    private static final long NO_TLS = -1;

    private final Supplier<List<Node>> nodes;
    private final Supplier<List<TaskStatus>> tasks;

    SysTables(Supplier<List<Node>> nodes, Supplier<List<TaskStatus>> tasks) {
        this.nodes = nodes;
        this.tasks = tasks;
    }

    List<SystemTable> all() {
        return List.of(
                SystemTable.of(SCHEMA, "segments", "segment_id datasource start end size:long version"
                        + " partition_num:long num_replicas:long num_rows:long is_active:long is_published:long"
                        + " is_available:long is_realtime:long is_overshadowed:long shard_spec dimensions metrics"
                        + " last_compaction_state replication_factor:long", this::segments),
                SystemTable.of(SCHEMA, "server_segments", "server segment_id", this::serverSegments),
                SystemTable.of(SCHEMA, "servers", "server host plaintext_port:long tls_port:long server_type tier"
                        + " curr_size:long max_size:long is_leader:long start_time version", this::servers),
                SystemTable.of(SCHEMA, "tasks", "task_id group_id type datasource created_time queue_insertion_time"
                        + " status runner_status duration:long location host plaintext_port:long tls_port:long"
                        + " error_msg", _ -> tasks.get().stream().map(SysTables::task).toList()));
    }

    private List<List<@Nullable Object>> segments(Catalog catalog) {
        long replicas = Math.min(Placement.REPLICAS, segmentNodes().size());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String name : catalog.tableNames()) {
            TableSnapshot snapshot = ((CatalogView) catalog).snapshot(name).orElseThrow();
            DruidSegments shards = new DruidSegments(snapshot);
            for (SegmentRef segment : snapshot.table().segments()) {
                SegmentDetails details = snapshot.detailsOf(segment);
                long partition = details.partition();
                String shard = JsonValues.write(shards.shardSpec(segment));
                SegmentSchema schema = snapshot.schemaOf(segment);
                rows.add(row(
                        segment.id(), name, Instants.format(segment.chunk().start()),
                        Instants.format(segment.chunk().end()), segment.bytes(), Instants.format(details.committedAt()),
                        partition, segment.live() ? 1L : replicas, segment.rows(), 1L, segment.live() ? 0L : 1L,
                        replicas > 0 ? 1L : 0L, segment.live() ? 1L : 0L, 0L, shard,
                        columnNames(schema, false), columnNames(schema, true), null, (long) Placement.REPLICAS));
            }
        }
        return rows;
    }

    private static String columnNames(SegmentSchema schema, boolean metrics) {
        return JsonValues.write(DruidSegments.columnNames(schema, metrics));
    }

    private List<List<@Nullable Object>> serverSegments(Catalog catalog) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        forEachReplica(catalog, (node, segment) -> rows.add(row(node.hostAndPort(), segment.id())));
        return rows;
    }

    /** A process has one row for each of its roles, so that tools find each of Druid's server types. */
    private List<List<@Nullable Object>> servers(Catalog catalog) {
        Map<Node, Long> sizes = new HashMap<>();
        forEachReplica(catalog, (node, segment) -> sizes.merge(node, segment.bytes(), Long::sum));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Node node : nodes.get()) {
            for (Role role : new TreeSet<>(node.roles())) {
                boolean serves = role == Role.SEGMENT;
                // No replica of these services is set apart: each of them does all that Druid's leader does.
                Long leader = role == Role.METADATA || role == Role.INGESTION ? 1L : null;
                rows.add(row(
                        node.hostAndPort(), node.host(), (long) node.port(), NO_TLS, role.druidName(),
                        serves ? "_default_tier" : null, serves ? sizes.getOrDefault(node, 0L) : Long.valueOf(0), 0L,
                        leader, Instants.format(node.startedAt()), StatusController.DRUID_VERSION));
            }
        }
        return rows;
    }

    private void forEachReplica(Catalog catalog, BiConsumer<Node, SegmentRef> action) {
        List<Node> segmentNodes = segmentNodes();
        for (String name : catalog.tableNames()) {
            for (SegmentRef segment : ((CatalogView) catalog).snapshot(name).orElseThrow().table().segments()) {
                Placement.replicas(segment, segmentNodes).forEach(node -> action.accept(node, segment));
            }
        }
    }

    private List<Node> segmentNodes() {
        return nodes.get().stream().filter(node -> node.roles().contains(Role.SEGMENT)).toList();
    }

    private static List<@Nullable Object> task(TaskStatus task) {
        boolean ended = task.state().ended();
        String created = Instants.format(task.createdAt());
        return row(
                task.id(), task.id(), task.type(), task.table(), created, created,
                (ended ? task.state() : TaskState.RUNNING).name(), ended ? "NONE" : task.state().name(),
                task.durationMillis(), task.host() == null ? null : task.host() + ":" + task.port(), task.host(),
                (long) task.port(), NO_TLS, task.error());
    }
}
