package dev.rowan.query.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.planner.sql.schema.SystemTable;
import dev.rowan.query.run.CatalogCache;
import dev.rowan.query.run.FakeCatalog;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SysTablesTest {
    private static final Interval DAY = Intervals.parse("2024-01-01/P1D");
    private static final List<Node> NODES = List.of(
            new Node("a", Set.of(Role.SEGMENT), "a", 1, 0),
            new Node("b", Set.of(Role.QUERY, Role.METADATA), "b", 2, 0));
    private static final List<TaskStatus> TASKS = List.of(
            new TaskStatus("queued", "index", "t", TaskState.PENDING, 0, -1, null, -1, null, TaskProgress.NONE, 0),
            new TaskStatus("broken", "index", "t", TaskState.FAILED, 0, 9, "a", 1, "bad row", TaskProgress.NONE, 0));

    private static final class OneSegment implements CatalogApi {
        @Override
        public long revision() {
            return 1;
        }

        @Override
        public CatalogHead head() {
            return new CatalogHead(1, Map.of("t", 1L), Map.of());
        }

        @Override
        public TableSnapshot table(String name, long version) {
            List<Field> fields = List.of(
                    Field.TIME, new Field("k", DataType.STRING), new Field("m", DataType.LONG), Field.eventTimeOf("m"));
            SegmentRef segment = new SegmentRef("s", "s", DAY, List.of(DAY), DAY.start(), DAY.start(), 7, 100);
            return new TableSnapshot(
                    new Table(name, version, fields, Set.of("m"), List.of(segment)),
                    List.of(new SegmentSchema(fields, Map.of("m", Map.of()), "DAY", true, Map.of())),
                    Map.of("s", new SegmentDetails(0, 0, 0)));
        }
    }

    /** The named columns of each row, after checking that every value fits its column. */
    private static List<String> read(String name, String... columns) {
        SystemTable table = new SysTables(() -> NODES, () -> TASKS)
                .all().stream().filter(candidate -> candidate.name().equals(name)).findFirst().orElseThrow();
        List<String> names = table.fields().stream().map(Field::name).toList();
        BatchBuilder builder = new BatchBuilder(table.fields().stream().map(Field::type).toList());
        for (List<Object> row : table.rows().apply(new CatalogCache(new OneSegment(), new FakeCatalog()).current())) {
            assertThat(row).hasSameSizeAs(names);
            builder.addRow(row);
        }
        Batch batch = builder.build();
        return IntStream.range(0, batch.size())
                .mapToObj(row -> Stream.of(columns)
                        .map(column -> String.valueOf(batch.column(names.indexOf(column)).get(row)))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    @Test
    void aSegmentShowsItsChunkAndItsVisibleColumns() {
        assertThat(read("segments", "datasource", "end", "num_rows", "num_replicas", "dimensions", "metrics"))
                .containsExactly("t|2024-01-02T00:00:00.000Z|7|1|[\"k\"]|[\"m\"]");
    }

    @Test
    void onlySegmentNodesHoldSegments() {
        assertThat(read("server_segments", "server", "segment_id")).containsExactly("a:1|s");
        assertThat(read("servers", "server", "server_type", "curr_size", "is_leader"))
                .containsExactly("a:1|historical|100|null", "b:2|coordinator|0|1", "b:2|broker|0|null");
    }

    @Test
    void aQueuedTaskIsRunningAsInDruid() {
        assertThat(read("tasks", "task_id", "status", "runner_status", "location", "error_msg"))
                .containsExactly("queued|RUNNING|PENDING|null|null", "broken|FAILED|NONE|a:1|bad row");
    }
}
