package dev.rowan.segments.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.ClaimedTask;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.contracts.task.TaskUpdate;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.time.Interval;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class WorkerTest {
    private static final TableChange CHANGE = TableChange.drop("t");

    private final BlockingQueue<String> happenings = new LinkedBlockingQueue<>();
    private final Queue<String> steps = new ConcurrentLinkedQueue<>();
    private final FakeQueue queue = new FakeQueue();
    private Engine engine;
    private Worker worker;

    @BeforeEach
    void createEngine(@TempDir Path spill) {
        engine = new Engine(spill);
    }

    @AfterEach
    void stop() {
        worker.close();
        engine.close();
    }

    @Test
    void aCommitWhoseOutcomeIsUnknownIsSentAgainAndDeletesNothing() throws InterruptedException {
        queue.commitFailures.add(Category.SERVICE_UNAVAILABLE);
        run(_ -> CHANGE, "a");

        assertThat(happenings.take()).isEqualTo("committed a");
        worker.close();
        assertThat(happenings).isEmpty();
    }

    @Test
    void aRefusedCommitFailsTheTaskAndRollsBack() throws InterruptedException {
        queue.commitFailures.add(Category.INVALID_INPUT);
        run(_ -> CHANGE, "a");

        assertThat(List.of(happenings.take(), happenings.take())).containsExactly("failed: no commit", "rolled back");
    }

    @Test
    void anExceptionRollsBackAndBecomesTheTasksError() throws InterruptedException {
        run(_ -> {
            throw RowanException.invalid("Line 3 is bad");
        }, "a");

        assertThat(List.of(happenings.take(), happenings.take()))
                .containsExactly("rolled back", "failed: Line 3 is bad");
    }

    @Test
    void aFencedTaskIsCancelled() throws InterruptedException {
        run(this::workUntilCancelled, "a");
        assertThat(happenings.take()).isEqualTo("working");
        queue.fenced = true;
        worker.notice(new Event.TaskEnded("a"));

        assertThat(happenings.take()).isEqualTo("rolled back");
    }

    @Test
    void stoppingTheWorkerLeavesItsTaskToRunAgain() throws InterruptedException {
        run(this::workUntilCancelled, "a");
        assertThat(happenings.take()).isEqualTo("working");
        worker.close();

        assertThat(happenings).containsExactly("rolled back");
    }

    @Test
    void anAppendPassesATaskThatWaitsForItsLease() throws InterruptedException {
        AtomicBoolean first = new AtomicBoolean(true);
        run(context -> {
            if (first.getAndSet(false)) {
                context.lease("t", List.of(Interval.ETERNITY));
            }
            return CHANGE;
        }, "replace", "append");
        assertThat(happenings.take()).isEqualTo("committed append");

        queue.grant = Optional.of(1L);
        worker.notice(new Event.TaskEnded("earlier"));
        assertThat(happenings.take()).isEqualTo("committed replace");
    }

    @Test
    void aTaskLeasesThenCheckpointsThenTakesItsSnapshotAndBuildsAgainAfterAConflict() throws InterruptedException {
        queue.grant = Optional.of(7L);
        queue.conflicts.add(Conflict.STALE);

        run(context -> {
            context.lease("t", List.of(new Interval(0, 1)));
            return CHANGE;
        }, "a");

        assertThat(happenings.take()).isEqualTo("committed a");
        assertThat(steps).containsExactly(
                "turn", "checkpoint", "snapshot", "release", "turn", "checkpoint", "snapshot of all time");
        assertThat(queue.committed).isEqualTo(Commit.of(CHANGE.withReadAt(7)));
    }

    @Test
    void anErrorWhileTheCommitIsOnItsWayDeletesNothing() throws InterruptedException {
        queue.replyTooLarge = true;

        run(_ -> CHANGE, "a");

        assertThat(happenings.take()).startsWith("failed");
        worker.close();
        assertThat(happenings).isEmpty();
    }

    @Test
    void aCompactionThatLosesARaceJustFails() throws InterruptedException {
        queue.conflicts.add(Conflict.LEASED);

        run(_ -> CHANGE.as(ChangeKind.COMPACT), "a");

        assertThat(List.of(happenings.take(), happenings.take())).containsExactly("failed: raced", "rolled back");
    }

    @Test
    void aTaskWithNothingToCommitSucceedsAndDeletesItsFiles() throws InterruptedException {
        run(_ -> TableChange.none("t"), "a");

        assertThat(List.of(happenings.take(), happenings.take())).containsExactly("rolled back", "committed a");
        assertThat(queue.committed.changes()).isEmpty();
    }

    private TableChange workUntilCancelled(TaskContext context) {
        happenings.add("working");
        while (true) {
            context.execution().checkpoint();
            LockSupport.parkNanos(1_000_000);
        }
    }

    private void run(Function<TaskContext, TableChange> work, String... ids) {
        queue.pending.addAll(List.of(ids));
        TaskRunner runner = (_, context) -> {
            context.onRollback(() -> happenings.add("rolled back"));
            return work.apply(context);
        };
        Crew crew = new Crew(List.of(runner), (_, _) -> steps.add("checkpoint"), Crew.NO_VIEWS);
        worker = new Worker(queue, crew, engine, new Node("n", Set.of(Role.SEGMENT), "127.0.0.1", 1, 0), 1);
        worker.start();
    }

    private final class FakeQueue implements TaskQueue {
        final Queue<String> pending = new ConcurrentLinkedQueue<>();
        final Queue<Category> commitFailures = new ConcurrentLinkedQueue<>();
        volatile Optional<Long> grant = Optional.empty();
        final Queue<Conflict> conflicts = new ConcurrentLinkedQueue<>();
        volatile boolean fenced;
        volatile boolean replyTooLarge;
        volatile Commit committed;

        @Override
        public Optional<ClaimedTask> claim(Node node) {
            return Optional.ofNullable(pending.poll())
                    .map(id -> new ClaimedTask(new Attempt(id, 1), new TaskDefinition(id, "index", "t", "{}")));
        }

        @Override
        public void heartbeat(TaskUpdate update) {
            if (fenced) {
                throw new RowanException(Category.CONFLICT, "fenced");
            }
        }

        @Override
        public boolean turn(LeaseRequest request) {
            steps.add("turn");
            return grant.isPresent();
        }

        @Override
        public Optional<Long> lease(LeaseRequest request) {
            steps.add(request.intervals().equals(List.of(Interval.ETERNITY)) ? "snapshot of all time" : "snapshot");
            return grant;
        }

        @Override
        public void release(Attempt attempt) {
            steps.add("release");
        }

        @Override
        public void succeed(Success success) {
            Conflict conflict = conflicts.poll();
            if (conflict != null) {
                throw conflict.because("raced");
            }
            committed = success.commit();
            if (replyTooLarge) {
                throw new OutOfMemoryError("no room for the reply");
            }
            Category failure = commitFailures.poll();
            if (failure != null) {
                throw new RowanException(failure, "no commit");
            }
            happenings.add("committed " + success.update().attempt().taskId());
        }

        @Override
        public void fail(Failure failure) {
            happenings.add("failed: " + failure.error());
        }
    }
}
