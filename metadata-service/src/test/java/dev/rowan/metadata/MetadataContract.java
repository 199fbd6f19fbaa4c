package dev.rowan.metadata;

import static dev.rowan.engine.time.Interval.ETERNITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.NodeRegistry;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskUpdate;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What the metadata service promises, whichever database holds it and however it is called. */
abstract class MetadataContract extends CorrectionContract implements SupervisorCases {
    @Override
    public <T> T contract(Class<T> type) {
        return contract(service, type);
    }

    @Test
    void aSegmentKeepsItsColumnRangesWhenItIsNarrowed() {
        List<ColumnRange> ranges = List.of(
                new ColumnRange(new Field("a", DataType.LONG), 1L, Long.MAX_VALUE, false),
                new ColumnRange(new Field("b", DataType.DOUBLE), 0.1, Double.POSITIVE_INFINITY, true),
                new ColumnRange(new Field("c", DataType.STRING), "\0", "12", false),
                new ColumnRange(new Field("d", DataType.STRING), null, null, true));
        Interval chunk = new Interval(0, 10);
        SegmentRef segment = new SegmentRef("ranged", "ranged", chunk, List.of(chunk), 0, 9, 10, 1, ranges);
        succeed(begin(), List.of(), new NewSegment(segment, LONGS));
        replace(new Interval(0, 5));

        assertThat(latest().table().segments().getFirst().ranges()).isEqualTo(ranges);
    }

    @Test
    void aCommitMovesTheRevisionAndEndsItsTask() {
        long before = catalog.revision();
        Attempt attempt = begin();
        NewSegment segment = segment(0, 10);
        succeed(attempt, List.of(), segment);

        assertThat(catalog.revision()).isEqualTo(before + 1);
        assertThat(latest().table().segments()).containsExactly(segment.segment());
        assertThat(latest().schemaOf(segment.segment())).isEqualTo(LONGS);
        assertThat(status(attempt).state()).isEqualTo(TaskState.SUCCESS);
    }

    @Test
    void aRepeatedCommitAppliesOnce() {
        Attempt attempt = begin();
        NewSegment segment = segment(0, 10);
        succeed(attempt, List.of(), segment);
        long revision = catalog.revision();
        succeed(attempt, List.of(), segment);

        assertThat(catalog.revision()).isEqualTo(revision);
        assertThat(latest().table().segments()).hasSize(1);
    }

    @Test
    void rowsAppendedAfterTheLeaseSurviveTheReplace() {
        succeed(begin(), List.of(), segment(0, 10));
        Attempt replace = begin();
        lease(replace, ETERNITY);
        NewSegment late = segment(0, 10);
        succeed(begin(), List.of(), late);
        NewSegment replacement = segment(0, 10);
        succeed(replace, List.of(new Interval(0, 10)), replacement);

        assertThat(latest().table().segments()).containsExactly(late.segment(), replacement.segment());
    }

    @Test
    void overlappingLeasesQueueInOrderAndOthersPass() {
        Attempt first = begin();
        Attempt second = begin();
        Attempt third = begin();
        assertThat(lease(first, new Interval(0, 10))).isPresent();
        assertThat(lease(second, new Interval(5, 20))).isEmpty();
        assertThat(lease(third, new Interval(15, 30))).isEmpty();
        assertThat(lease(begin(), new Interval(30, 40))).isPresent();
        assertThat(status(second).state()).isEqualTo(TaskState.WAITING);

        succeed(first, List.of(new Interval(0, 10)), segment(0, 10));

        assertThat(lease(third, new Interval(15, 30))).isEmpty();
        assertThat(lease(second, new Interval(5, 20))).contains(catalog.revision());
    }

    @Test
    void aReplaceBeyondItsLeaseIsRefused() {
        Attempt attempt = begin();
        lease(attempt, new Interval(0, 10));

        assertThatThrownBy(() -> succeed(attempt, List.of(new Interval(0, 11)), segment(0, 10)))
                .hasMessageContaining("no lease");
        assertThat(catalog.head().tables()).doesNotContainKey(table);
    }

    @Test
    void aWorkerWhoseHoldHasLapsedLosesItsLeaseAndCannotCommit() {
        Attempt stale = begin();
        lease(stale, ETERNITY);
        Attempt waiting = begin();
        service.getBean(MovableClock.class).skip(Duration.ofMinutes(1));

        assertThat(lease(waiting, ETERNITY)).isPresent();
        Attempt fresh = queue.claim(node("other", 1)).orElseThrow().attempt();
        assertThat(fresh).isEqualTo(new Attempt(stale.taskId(), 2));
        assertThatThrownBy(() -> succeed(stale, List.of(), segment(0, 10))).hasMessageContaining("no longer holds");
        succeed(fresh, List.of(), segment(0, 10));
        assertThatThrownBy(() -> succeed(stale, List.of(), segment(0, 10))).hasMessageContaining("no longer holds");
        assertThat(latest().table().segments()).hasSize(1);
    }

    @Test
    void aRestartedWorkerResumesItsTaskAtOnceButNotForEver() {
        Attempt attempt = begin();
        assertThat(queue.claim(WORKER)).isEmpty();
        for (int start = 2; start <= 5; start++) {
            assertThat(queue.claim(node("worker", start)).orElseThrow().attempt().number()).isEqualTo(start);
        }

        assertThat(queue.claim(node("worker", 6))).isEmpty();
        assertThat(status(attempt).error()).contains("each of 5 attempts");
    }

    @Test
    void aTaskThatWasShutDownCannotCommit() {
        Attempt attempt = begin();
        assertThat(tasks.shutdown(attempt.taskId())).isTrue();

        assertThatThrownBy(() -> succeed(attempt, List.of(), segment(0, 10))).hasMessageContaining("no longer holds");
        assertThat(status(attempt).state()).isEqualTo(TaskState.FAILED);
        assertThat(tasks.shutdown("unknown")).isFalse();
        assertThat(tasks.status("unknown")).isEmpty();
    }

    @Test
    void aFailureKeepsItsReasonProgressAndLog() {
        Attempt attempt = begin();
        TaskProgress progress = new TaskProgress(1, 2, 3, 4, 5, 6, List.of(Map.of("input", "x")));
        queue.heartbeat(new TaskUpdate(attempt, TaskProgress.NONE, List.of("first")));
        queue.fail(new TaskQueue.Failure(new TaskUpdate(attempt, progress, List.of("second")), "bad \0 byte"));

        assertThat(status(attempt).error()).isEqualTo("bad \uFFFD byte");
        assertThat(status(attempt).progress()).isEqualTo(progress);
        assertThat(tasks.log(attempt.taskId())).containsSequence("first", "second");
        assertThat(tasks.list(new TaskFilter(Set.of(TaskState.FAILED), table, "index", ETERNITY, 5)))
                .containsExactly(status(attempt));
    }

    @Test
    void aColumnIsReadAsTheWidestTypeAmongLiveSegments() {
        succeed(begin(), List.of(), segment(0, 10));
        succeed(begin(), List.of(), segment(10, 20, schemaOf(DataType.DOUBLE)));
        assertThat(latest().table().fields()).containsExactly(Field.TIME, new Field("x", DataType.DOUBLE));

        replace(new Interval(10, 20));
        assertThat(latest().table().fields()).containsExactly(Field.TIME, new Field("x", DataType.LONG));
    }

    @Test
    void aColumnThatNoTypeCouldReadIsRefusedUnlessTheOldOneGoes() {
        SegmentSchema sketches = schemaOf(DataType.sketch("thetaSketch"));
        succeed(begin(), List.of(), segment(0, 10));

        assertThatThrownBy(() -> succeed(begin(), List.of(), segment(10, 20, sketches))).hasMessageContaining("[x]");
        replace(new Interval(0, 10), segment(0, 10, sketches));
        assertThat(latest().table().fields()).isEqualTo(sketches.fields());
    }

    @Test
    void everyVersionOfARandomHistoryStaysReadable() {
        Random random = new Random(7);
        Map<Long, Set<String>> history = new HashMap<>();
        Set<String> rows = new HashSet<>();
        for (int step = 0; step < 40; step++) {
            int start = random.nextInt(30);
            Interval time = new Interval(start, start + 1 + random.nextInt(12));
            NewSegment added = segment(time.start(), time.end());
            if (random.nextBoolean()) {
                succeed(begin(), List.of(), added);
            } else {
                replace(time, added);
                rows.removeIf(row -> time.contains(Long.parseLong(row.substring(row.indexOf('@') + 1))));
            }
            rows.addAll(visibleRows(List.of(added.segment())));
            history.put(catalog.revision(), Set.copyOf(rows));
        }

        history.forEach((version, expected) -> assertThat(visibleRows(catalog.table(table, version).table().segments()))
                .containsExactlyInAnyOrderElementsOf(expected));
    }

    @Test
    void racingWorkersEachGetTheirOwnTaskAndAllCommit() {
        int count = 24;
        IntStream.range(0, count).forEach(_ -> submit());
        try (ExecutorService workers = Executors.newFixedThreadPool(6)) {
            IntStream.range(0, count).forEach(_ -> workers.execute(
                    () -> succeed(queue.claim(WORKER).orElseThrow().attempt(), List.of(), segment(0, 10))));
        }

        assertThat(latest().table().segments()).hasSize(count);
    }

    @Test
    void anEmptiedTableLeavesTheHeadAndEverythingSurvivesARestart() {
        succeed(begin(), List.of(), segment(0, 10));
        TableSnapshot loaded = latest();
        replace(ETERNITY);
        String queued = submit();
        CatalogHead head = catalog.head();
        service.close();
        open();

        assertThat(catalog.head()).isEqualTo(head);
        assertThat(head.tables()).doesNotContainKey(table);
        assertThat(catalog.table(table, loaded.table().version())).isEqualTo(loaded);
        assertThat(queue.claim(WORKER).orElseThrow().definition().id()).isEqualTo(queued);
    }

    @Test
    void onlyALaterVersionReplacesALookupAndABatchIsAllOrNothing() {
        LookupStore lookups = contract(service, LookupStore.class);
        Lookup first = new Lookup(Lookup.DEFAULT_TIER, table, "v1", Map.of("a", "b"));
        lookups.put(List.of(first));
        lookups.put(List.of(first));
        Lookup other = new Lookup("other", table, "v1", Map.of());

        assertThatThrownBy(() -> lookups.put(List.of(other, new Lookup(first.tier(), table, "v0", Map.of()))))
                .hasMessageContaining("[v1]");
        assertThat(lookups.names()).isEqualTo(Map.of(first.tier(), List.of(table)));
        assertThat(lookups.find(first.tier(), table)).contains(first);
        assertThat(catalog.head().lookups()).isEqualTo(Map.of(table, catalog.revision()));
        assertThat(lookups.delete(first.tier(), table)).isTrue();
        assertThat(lookups.delete(first.tier(), table)).isFalse();
    }

    @Test
    void aSubmitThatIsSentAgainIsNotASecondOne() {
        TaskDefinition task = new TaskDefinition("task " + names.incrementAndGet(), "index", table, "{}");
        tasks.submit(task, "first");
        tasks.submit(task, "first");

        assertThatThrownBy(() -> tasks.submit(task, "second")).hasMessageContaining("already exists");
        assertThat(tasks.shutdown(task.id())).isTrue();
    }

    @Test
    void aSilentNodeStopsBeingLive() {
        NodeRegistry nodes = contract(service, NodeRegistry.class);
        Node silent = node("silent", 1);
        nodes.heartbeat(silent);
        assertThat(nodes.heartbeat(WORKER)).contains(silent, WORKER);

        service.getBean(MovableClock.class).skip(Duration.ofMinutes(1));
        assertThat(nodes.heartbeat(WORKER)).contains(WORKER).doesNotContain(silent);
    }

    private static List<String> visibleRows(List<SegmentRef> segments) {
        return segments.stream()
                .flatMap(segment -> segment.visible().stream()
                        .flatMapToLong(range -> LongStream.range(range.start(), range.end()))
                        .mapToObj(time -> segment.id() + "@" + time))
                .toList();
    }
}
