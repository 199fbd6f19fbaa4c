package dev.rowan.connectors.format;

import dev.rowan.connectors.fields.FieldBatch;
import dev.rowan.connectors.fields.FieldPlan;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.HiveFolders;
import dev.rowan.connectors.fields.Split;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.remote.Cancellation;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads files that fall into independent splits. Each worker takes the earliest split, or else opens the next file.
 * When neither is left it joins a split that is under way: the workers then take turns to decode its next batch.
 */
final class SplitSource implements RecordSource {
    private static final int MAX_BATCH_BYTES = 8 << 20;
    /** A batch, its pages and its converted columns should leave most memory to the rows that wait to be written. */
    private static final int BUDGET_PER_BATCH = 16;
    private static final int MORE_THAN_ANY_SPLIT_COUNT = 1 << 30;
    private static final int ORDER_BITS = 20;
    /** What Hadoop, Spark and Databricks leave beside the data. */
    private static final List<String> MARKERS =
            List.of("_SUCCESS", "_metadata", "_common_metadata", "_started_", "_committed_");

    private final List<InputFile> files = new ArrayList<>();
    private final Portion portion;
    private final FieldPlan plan;
    private final Format format;
    private final LongAdder bytesRead = new LongAdder();
    private final Set<String> timeFields = ConcurrentHashMap.newKeySet();
    private final Queue<Unopened> unopened = new ArrayDeque<>();
    private final Queue<Reading> waiting = new PriorityQueue<>(Comparator.comparingLong(reading -> reading.first));
    private final Queue<Reading> underWay = new ArrayDeque<>();
    private int opening;

    @FunctionalInterface
    interface Format {
        /** @param wanted is asked about each of the file's columns */
        List<Split> splits(InputFile file, Predicate<String> wanted) throws IOException;
    }

    private sealed interface Job {}

    /** @param start where the file is among the load's bytes */
    private record Unopened(long order, InputFile file, long start) implements Job {}

    private record Numbered(long order, FieldBatch batch) {}

    SplitSource(List<InputFile> all, Portion portion, FieldPlan plan, Format format) {
        this.portion = portion;
        this.plan = plan;
        this.format = format;
        long start = 0;
        for (InputFile file : all) {
            if (holdsRows(file)) {
                if (portion.touches(start, file.size())) {
                    unopened.add(new Unopened((long) files.size() << (2 * ORDER_BITS), file, start));
                }
                files.add(file);
            }
            start += file.size();
        }
    }

    private static boolean holdsRows(InputFile file) {
        if (file.table() != null) {
            return true;
        }
        if (file.name().contains("/_delta_log/")) {
            throw RowanException.invalid("[%s] is part of a Delta log. The folder of a Delta table also holds rows "
                    + "that were deleted: read it with the input source [delta]", file.name());
        }
        String name = file.name().substring(file.name().lastIndexOf('/') + 1);
        return !(name.startsWith(".") && name.endsWith(".crc")) && MARKERS.stream().noneMatch(name::startsWith);
    }

    @Override
    public long bytesRead() {
        return bytesRead.sum();
    }

    @Override
    public long totalBytes() {
        return files.stream().mapToLong(InputFile::size).sum();
    }

    @Override
    public Set<String> timeFields() {
        return Set.copyOf(timeFields);
    }

    @Override
    public void read(Execution execution, Supplier<Consumer<Records>> consumers) {
        RequiredColumns.check(files, plan.requiredFields(), file -> columnsOf(file, execution));
        execution.parallel(MORE_THAN_ANY_SPLIT_COUNT, () -> {
            Consumer<Records> consumer = consumers.get();
            return _ -> {
                Job job = take();
                switch (job) {
                    case Unopened file -> open(file, execution);
                    case Reading reading -> read(reading, consumer, execution);
                    case null -> { }
                }
                return job != null;
            };
        });
    }

    private List<String> columnsOf(InputFile file, Execution execution) {
        execution.checkpoint();
        List<String> names = new ArrayList<>();
        attempt(file, execution, () -> format.splits(file, name -> {
            names.add(name);
            return false;
        }));
        return names;
    }

    private synchronized @Nullable Job take() {
        while (waiting.isEmpty() && unopened.isEmpty() && opening > 0) {
            try {
                wait();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new RowanException(RowanException.Category.CANCELED, "Reading the input was interrupted");
            }
        }
        if (waiting.isEmpty() && !unopened.isEmpty()) {
            opening++;
            return unopened.remove();
        }
        underWay.removeIf(reading -> reading.ended);
        Reading reading = waiting.isEmpty() ? underWay.poll() : waiting.remove();
        if (reading != null) {
            underWay.add(reading);
        }
        return reading;
    }

    private void open(Unopened job, Execution execution) {
        List<Reading> readings = new ArrayList<>();
        try {
            long start = job.start();
            for (Split split : attempt(job.file(), execution, () -> format.splits(job.file(), plan::reads))) {
                if (portion.holds(start, split.bytes())) {
                    readings.add(new Reading(job.order() + ((long) readings.size() << ORDER_BITS), job.file(), split));
                }
                start += split.bytes();
            }
            long rest = job.start() + job.file().size() - start;
            bytesRead.add(portion.holds(start, rest) ? rest : 0);
        } finally {
            offer(readings);
        }
    }

    private synchronized void offer(List<Reading> readings) {
        waiting.addAll(readings);
        opening--;
        notifyAll();
    }

    private void read(Reading reading, Consumer<Records> consumer, Execution execution) {
        InputFile file = reading.file;
        Map<String, FieldValues> folders = file.table() == null ? HiveFolders.of(file.name()) : Map.of();
        try {
            for (Numbered next = reading.next(execution); next != null; next = reading.next(execution)) {
                next.batch().fields().forEach((name, values) -> {
                    if (values.meaning() == FieldValues.Meaning.INSTANT) {
                        timeFields.add(name);
                    }
                });
                if (next.batch().size() > 0) {
                    consumer.accept(plan.records(next.order(), next.batch(), folders));
                }
                execution.checkpoint();
            }
        } finally {
            // After a failure, the other workers must not read on to the end of a large split.
            reading.ended = true;
        }
    }

    private final class Reading implements Job {
        final long first;
        final InputFile file;
        volatile boolean ended;
        private final Split split;
        private Split.@Nullable Batches batches;
        private long count;

        Reading(long first, InputFile file, Split split) {
            this.first = first;
            this.file = file;
            this.split = split;
        }

        synchronized @Nullable Numbered next(Execution execution) {
            if (ended) {
                return null;
            }
            Optional<FieldBatch> batch = Optional.empty();
            try {
                batch = attempt(file, execution, () -> Optional.ofNullable(opened(execution.engine()).next()));
            } finally {
                if (batch.isEmpty()) {
                    ended = true;
                }
            }
            bytesRead.add(batch.isEmpty() ? split.bytes() : 0);
            return batch.map(rows -> new Numbered(first + count++, rows)).orElse(null);
        }

        private Split.Batches opened(Engine engine) throws IOException {
            if (batches == null) {
                long share = engine.memory().spillThreshold() / engine.parallelism();
                batches = split.opener().open(Math.clamp(share / BUDGET_PER_BATCH, 1, MAX_BATCH_BYTES));
            }
            return batches;
        }
    }

    private static <T> T attempt(InputFile file, Execution execution, Callable<T> reading) {
        try {
            return Cancellation.during(execution, reading::call);
        } catch (RowanException e) {
            throw e;
        } catch (Exception e) {
            // The libraries and the bounds checks of arrays meet damage with unchecked exceptions of every kind.
            String reason = e instanceof IOException && e.getMessage() != null ? e.getMessage() : "it is damaged: " + e;
            throw new RowanException(
                    RowanException.Category.INVALID_INPUT, "Cannot read [" + file.name() + "]: " + reason, Map.of(), e);
        }
    }
}
