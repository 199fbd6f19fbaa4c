package dev.rowan.engine.exec;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Numbered jobs that the calling thread and its helpers take one at a time. */
final class ParallelJobs {
    /** The last jobs of a short query end within microseconds of each other, which is less than a wake-up takes. */
    private static final long SPIN_NANOS = 100_000;

    private final Execution execution;
    private final int jobCount;
    private final Supplier<IntPredicate> workers;
    private final AtomicInteger nextJob = new AtomicInteger();
    private final AtomicInteger activeThreads = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Thread caller = Thread.currentThread();

    ParallelJobs(Execution execution, int jobCount, Supplier<IntPredicate> workers) {
        this.execution = execution;
        this.jobCount = jobCount;
        this.workers = workers;
    }

    void run(Executor helpers, int helperCount) {
        for (int helper = 0; helper < helperCount; helper++) {
            helpers.execute(() -> {
                work();
                LockSupport.unpark(caller);
            });
        }
        work();
        // A helper that has not begun will find no job left, so only those at work are waited for.
        long spinUntil = System.nanoTime() + SPIN_NANOS;
        while (activeThreads.get() > 0) {
            if (System.nanoTime() - spinUntil < 0) {
                Thread.onSpinWait();
            } else {
                LockSupport.park(this);
            }
        }
        switch (failure.get()) {
            case null -> { }
            case Error error -> throw error;
            case Throwable exception -> throw (RuntimeException) exception;
        }
    }

    private void work() {
        activeThreads.incrementAndGet();
        try {
            int job = nextJob.getAndIncrement();
            if (job < jobCount) {
                IntPredicate worker = workers.get();
                do {
                    execution.checkpoint();
                } while (worker.test(job) && (job = nextJob.getAndIncrement()) < jobCount);
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        } finally {
            nextJob.set(jobCount);
            activeThreads.decrementAndGet();
        }
    }
}
