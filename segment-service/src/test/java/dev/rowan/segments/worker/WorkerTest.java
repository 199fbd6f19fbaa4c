package dev.rowan.segments.worker;

import static org.assertj.core.api.Assertions.assertThat;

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
    private static final TableChange CHANGE = TableChange.append("t", List.of());

    private final BlockingQueue<String> happenings = new LinkedBlockingQueue<>();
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
        worker = new Worker(queue, runner, engine, new Node("n", Set.of(Role.SEGMENT), "127.0.0.1", 1, 0), 1);
        worker.start();
    }

    private final class FakeQueue implements TaskQueue {
        final Queue<String> pending = new ConcurrentLinkedQueue<>();
        final Queue<Category> commitFailures = new ConcurrentLinkedQueue<>();
        volatile Optional<Long> grant = Optional.empty();
        volatile boolean fenced;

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
        public Optional<Long> lease(LeaseRequest request) {
            return grant;
        }

        @Override
        public void succeed(Success success) {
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
