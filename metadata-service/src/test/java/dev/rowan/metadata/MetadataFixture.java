package dev.rowan.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogFeed;
import dev.rowan.contracts.catalog.CatalogHistory;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableCache;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.contracts.task.TaskUpdate;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Home;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;

/** A metadata service for a whole class of tests, with a new table for each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MetadataFixture {
    static final SegmentSchema LONGS = schemaOf(DataType.LONG);
    static final Node WORKER = node("worker", 1);

    final AtomicInteger names = new AtomicInteger();
    ConfigurableApplicationContext service;
    Settings settings;
    CatalogApi catalog;
    TaskStore tasks;
    TaskQueue queue;
    String table;

    abstract Settings settings(Path home) throws IOException;

    abstract <T> T contract(ConfigurableApplicationContext context, Class<T> type);

    @BeforeAll
    void start(@TempDir Path home) throws IOException {
        settings = settings(home).with(Settings.HOME, home.toString()).with("ROWAN_UPKEEP_PERIOD", "P1D");
        open();
    }

    void open() {
        settings = settings.with(Settings.PORT, FreePorts.find(1).getFirst().toString());
        service = Services.start(
                settings, Home.lock(settings.home()), MetadataApplication.class, MovableClock.class, Faults.class);
        catalog = new TableCache(contract(service, CatalogFeed.class), contract(service, CatalogHistory.class));
        tasks = contract(service, TaskStore.class);
        queue = contract(service, TaskQueue.class);
    }

    @AfterAll
    void stop() throws IOException {
        service.close();
    }

    @BeforeEach
    void beginWithNoActiveTaskAndANewTable() {
        table = "sales + é/" + names.incrementAndGet();
        tasks.list(TaskFilter.in(TaskState.PENDING, TaskState.WAITING, TaskState.RUNNING))
                .forEach(task -> tasks.shutdown(task.id()));
    }

    String submit() {
        String id = "task " + names.incrementAndGet();
        tasks.submit(new TaskDefinition(id, "index", table, "{}"));
        return id;
    }

    Attempt begin() {
        submit();
        return queue.claim(WORKER).orElseThrow().attempt();
    }

    Optional<Long> lease(Attempt attempt, Interval interval) {
        return queue.lease(new TaskQueue.LeaseRequest(attempt, table, List.of(interval)));
    }

    void replace(Interval interval, NewSegment... added) {
        Attempt attempt = begin();
        lease(attempt, interval);
        succeed(attempt, List.of(interval), added);
    }

    void succeed(Attempt attempt, List<Interval> replaced, NewSegment... added) {
        TaskUpdate update = new TaskUpdate(attempt, TaskProgress.NONE, List.of());
        queue.succeed(new TaskQueue.Success(update, Commit.of(new TableChange(table, replaced, List.of(added)))));
    }

    TaskStatus status(Attempt attempt) {
        return tasks.status(attempt.taskId()).orElseThrow();
    }

    TableSnapshot latest() {
        return catalog.table(table, catalog.head().tables().get(table));
    }

    NewSegment segment(long start, long end) {
        return segment(start, end, LONGS);
    }

    /** It has one row for each millisecond. */
    NewSegment segment(long start, long end, SegmentSchema schema) {
        String id = "segment-" + names.incrementAndGet();
        Interval chunk = new Interval(start, end);
        return new NewSegment(new SegmentRef(id, id, chunk, List.of(chunk), start, end - 1, end - start, 1), schema);
    }

    static SegmentSchema schemaOf(DataType type) {
        return SegmentSchema.raw(List.of(Field.TIME, new Field("x", type)));
    }

    static Node node(String id, long startedAt) {
        return new Node(id, Set.of(Role.SEGMENT), "127.0.0.1", 1, startedAt);
    }

    long commit(TableChange... changes) {
        return contract(service, Commits.class).commit("key " + names.incrementAndGet(), new Commit(List.of(changes)));
    }

    /** Commits it as a task that has leased all time. */
    long leased(TableChange change) {
        Attempt attempt = begin();
        long snapshot = lease(attempt, Interval.ETERNITY).orElseThrow();
        queue.succeed(new TaskQueue.Success(
                new TaskUpdate(attempt, TaskProgress.NONE, List.of()), Commit.of(change.withReadAt(snapshot))));
        return catalog.revision();
    }

    long append(NewSegment... added) {
        return commit(TableChange.append(table, List.of(added)));
    }

    TableChange swap(ChangeKind kind, NewSegment added, NewSegment... removed) {
        return TableChange.swap(table, kind, catalog.revision(), idsOf(removed), List.of(added));
    }

    TableSnapshot now(String name) {
        return catalog.table(name, catalog.revision());
    }

    void assertHolds(String name, NewSegment... segments) {
        assertThat(now(name).table().segments())
                .containsExactlyInAnyOrderElementsOf(Stream.of(segments).map(NewSegment::segment).toList());
    }

    static void assertConflict(Conflict conflict, Runnable commit) {
        assertThat(Conflict.of(catchThrowable(commit::run))).contains(conflict);
    }

    static List<String> idsOf(NewSegment... segments) {
        return Stream.of(segments).map(added -> added.segment().id()).toList();
    }

    void skip(Duration time) {
        service.getBean(MovableClock.class).skip(time);
    }

    /** Gives the status and the body, with a space between. */
    String http(String method, String path, String body) {
        return RestClient.create().method(HttpMethod.valueOf(method))
                .uri(service.getBean(LiveNodes.class).self().uri() + path, table)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .exchange((_, reply) ->
                        reply.getStatusCode().value() + " " + new String(reply.getBody().readAllBytes(), UTF_8));
    }
}
