package dev.rowan.engine.exec;

import dev.rowan.engine.error.RowanException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One query or task while it runs: its workers, memory and spill files, and the means to stop it. */
public final class Execution implements AutoCloseable {
    /** An execution older than this gives way to younger ones. */
    private static final long SHORT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** While it gives way, each of its threads works this long between pauses, so that it is never starved. */
    private static final long TURN_NANOS = TimeUnit.MICROSECONDS.toNanos(300);

    private static final long PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(900);
    private static final ThreadLocal<AtomicLong> TURN_START = ThreadLocal.withInitial(AtomicLong::new);

    private final Engine engine;
    private final long startNanos = System.nanoTime();
    private final Deque<Runnable> cleanups = new ConcurrentLinkedDeque<>();
    private final int threads;
    private final AtomicReference<@Nullable RowanException> stopReason;

    Execution(Engine engine) {
        this(engine, engine.parallelism(), new AtomicReference<>());
    }

    private Execution(Engine engine, int threads, AtomicReference<@Nullable RowanException> stopReason) {
        this.engine = engine;
        this.threads = threads;
        this.stopReason = stopReason;
    }

    /** Some of this work, on at most that many threads. It is cancelled with the whole, but closed by itself. */
    public Execution part(int maxThreads) {
        return new Execution(engine, Math.min(threads, maxThreads), stopReason);
    }

    public Engine engine() {
        return engine;
    }

    /** Makes every worker throw the reason at its next checkpoint. Any thread may call it. */
    public void cancel(RowanException reason) {
        stopReason.set(reason);
    }

    /** Called about once a batch by any loop that can run long. It throws if cancelled, and shares the cores fairly. */
    public void checkpoint() {
        RowanException reason = stopReason.get();
        if (reason != null) {
            throw reason;
        }
        if (engine.runningCount() > 1) {
            long now = System.nanoTime();
            if (!isShort(now) && now - TURN_START.get().get() > TURN_NANOS && engine.hasShortExecution(now)) {
                LockSupport.parkNanos(PAUSE_NANOS);
                TURN_START.get().set(System.nanoTime());
            }
        }
    }

    boolean isShort(long nowNanos) {
        return nowNanos - startNanos < SHORT_NANOS;
    }

    public MemoryBudget.Reservation reserve() {
        MemoryBudget.Reservation reservation = engine.memory().reserve();
        onClose(reservation::release);
        return reservation;
    }

    /** A new, empty file that is gone once it is closed, which happens at the latest when the execution ends. */
    public FileChannel newSpillFile() {
        try {
            Path path = Files.createDirectories(engine.spillFolder()).resolve(UUID.randomUUID() + ".spill");
            FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ,
                    StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            onClose(() -> {
                try {
                    file.close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void onClose(Runnable cleanup) {
        cleanups.push(cleanup);
    }

    /**
     * Does the numbered jobs on all cores, starting them in order, and returns when they are done. Each thread gets one
     * worker from the supplier; a worker that returns false ends the hand-out of jobs.
     */
    public void parallel(int jobCount, Supplier<IntPredicate> workers) {
        int idleCores = engine.runningCount() > 2 * engine.parallelism() ? 0 : threads - 1;
        new ParallelJobs(this, jobCount, workers).run(engine.helpers(), Math.min(jobCount - 1, idleCores));
    }

    /** Reads the whole source on all cores, in no order, and returns the consumers that the workers filled. */
    public <C extends BatchConsumer> List<C> drain(RowSource source, Supplier<C> consumers) {
        return drain(source, consumers, this::runsOf);
    }

    /** The same, but the workers stay side by side, so that the rows come roughly in the source's order. */
    public <C extends BatchConsumer> List<C> drainAbreast(RowSource source, Supplier<C> consumers) {
        return drain(source, consumers, morsels -> IntArrayList.toList(IntStream.rangeClosed(0, morsels)));
    }

    private <C extends BatchConsumer> List<C> drain(
            RowSource source, Supplier<C> consumers, IntFunction<IntList> runs) {
        List<C> filled = Collections.synchronizedList(new ArrayList<>());
        if (source instanceof PushedRows pushed) {
            pushed.producer().produce(this, () -> {
                C consumer = consumers.get();
                filled.add(consumer);
                return consumer;
            });
            return filled;
        }
        IntList starts = runs.apply(source.morselCount());
        parallel(starts.size() - 1, () -> {
            C consumer = consumers.get();
            filled.add(consumer);
            RowSource.Reader reader = source.open(consumer);
            return run -> {
                for (int morsel = starts.getInt(run); morsel < starts.getInt(run + 1); morsel++) {
                    if (!reader.read(morsel)) {
                        return false;
                    }
                }
                return true;
            };
        });
        return filled;
    }

    /**
     * Where each run of morsels starts, and the last ends. Long runs keep a worker on one segment, whose dictionaries
     * it then learns alone; they shrink, so that all workers end together.
     */
    private IntList runsOf(int morselCount) {
        IntList starts = IntArrayList.of(0);
        for (int next = 0; next < morselCount; starts.add(next)) {
            next += Math.max(1, (morselCount - next) / (4 * engine.parallelism()));
        }
        return starts;
    }

    /** Gives the source's rows to the consumer in order and on this thread, while other cores read ahead. */
    public void stream(RowSource source, BatchConsumer consumer) {
        OrderedStream.run(this, source, consumer);
    }

    @Override
    public void close() {
        for (Runnable cleanup = cleanups.poll(); cleanup != null; cleanup = cleanups.poll()) {
            cleanup.run();
        }
    }
}
