package dev.rowan.engine.exec;

import dev.rowan.engine.vector.Batch;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The threads, memory and spill folder that all queries and tasks of a process share. Whoever runs a plan works on it
 * too, so nothing waits for a free thread.
 */
public final class Engine implements AutoCloseable {
    private final int parallelism;
    private final int batchRows;
    private final MemoryBudget memory;
    private final Path spillFolder;
    private final ExecutorService helpers;
    private final Set<Execution> running = ConcurrentHashMap.newKeySet();
    private final AtomicLong started = new AtomicLong();

    public Engine(Path spillFolder) {
        this(spillFolder, Runtime.getRuntime().availableProcessors(), MemoryBudget.ofHeap(), Batch.MAX_ROWS);
    }

    public Engine(Path spillFolder, int parallelism, MemoryBudget memory, int batchRows) {
        this.spillFolder = spillFolder;
        this.parallelism = parallelism;
        this.memory = memory;
        this.batchRows = batchRows;
        // Twice the cores, so that a short query finds a helper while a long one holds its own.
        this.helpers = Executors.newFixedThreadPool(
                2 * parallelism, Thread.ofPlatform().daemon().name("rowan-worker-", 0).factory());
    }

    /** Begins one query or task. */
    public Execution start() {
        Execution execution = new Execution(this);
        started.incrementAndGet();
        running.add(execution);
        execution.onClose(() -> running.remove(execution));
        return execution;
    }

    /** Begins a step of work that never ends, such as a stream's. Nothing gives way to it, however short it is. */
    public Execution startStep() {
        return new Execution(this);
    }

    /** Runs a wait, during which the execution does not count as running. */
    public void pause(Execution execution, Runnable waiting) {
        running.remove(execution);
        try {
            waiting.run();
        } finally {
            running.add(execution);
        }
    }

    public int parallelism() {
        return parallelism;
    }

    /** The most rows in a batch that a scan gives. */
    public int batchRows() {
        return batchRows;
    }

    public MemoryBudget memory() {
        return memory;
    }

    public Path spillFolder() {
        return spillFolder;
    }

    Executor helpers() {
        return helpers;
    }

    /** How many executions there have been. */
    public long startedCount() {
        return started.get();
    }

    public int runningCount() {
        return running.size();
    }

    boolean hasShortExecution(long nowNanos) {
        for (Execution execution : running) {
            if (execution.isShort(nowNanos)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        helpers.shutdownNow();
    }
}
