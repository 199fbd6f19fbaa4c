package dev.rowan.segments.worker;

import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.task.ClaimedTask;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.engine.exec.Engine;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims queued tasks while it has free slots. Events wake it; it also asks by itself, in case one was lost. */
final class Worker implements AutoCloseable {
    static final Duration POLL = Duration.ofSeconds(2);

    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    /** A task that waits for a lease gives up its slot, so that appends pass it. This bounds how many may wait. */
    private static final int MAX_WAITING = 32;

    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final TaskQueue queue;
    private final Crew crew;
    private final Engine engine;
    private final Node self;
    private final int maxHeld;
    private final Semaphore slots;
    private final Signal work = new Signal();
    private final Set<RunningTask> held = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("rowan-task-", 0).factory());
    private final Thread claimer = Thread.ofPlatform().daemon().name("rowan-claims").unstarted(this::claimForever);

    Worker(TaskQueue queue, Crew crew, Engine engine, Node self, int slotCount) {
        this.queue = queue;
        this.crew = crew;
        this.engine = engine;
        this.self = self;
        this.maxHeld = slotCount + MAX_WAITING;
        this.slots = new Semaphore(slotCount, true);
    }

    void start() {
        claimer.start();
    }

    void notice(Event event) {
        switch (event) {
            case Event.TaskQueued _ -> work.raise();
            case Event.TaskEnded(String id) -> held.forEach(task -> task.noticeEndOf(id));
            case Event.TableChanged _, Event.SupervisorChanged _ -> { }
        }
    }

    private void claimForever() {
        try {
            while (true) {
                slots.acquire();
                if (held.size() >= maxHeld || !claim()) {
                    slots.release();
                    work.await(POLL);
                }
            }
        } catch (InterruptedException _) {
            LOG.debug("No more tasks will be claimed");
        }
    }

    private boolean claim() {
        try {
            Optional<ClaimedTask> claimed = queue.claim(self);
            claimed.ifPresent(this::begin);
            return claimed.isPresent();
        } catch (RuntimeException e) {
            LOG.warn("Cannot ask for tasks: {}", e.toString());
            return false;
        }
    }

    private void begin(ClaimedTask claimed) {
        RunningTask task = new RunningTask(claimed, queue, crew, engine.start(), slots);
        held.add(task);
        threads.execute(task::sendHeartbeats);
        threads.execute(() -> {
            try {
                task.run();
            } finally {
                held.remove(task);
                slots.release();
            }
        });
    }

    /** Stops the running tasks without failing them: they run again after a restart, or on another node. */
    @Override
    public void close() {
        claimer.interrupt();
        try {
            if (claimer.isAlive()) {
                claimer.join(STOP_TIMEOUT);
            }
            held.forEach(RunningTask::abandon);
            threads.shutdown();
            threads.awaitTermination(STOP_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
