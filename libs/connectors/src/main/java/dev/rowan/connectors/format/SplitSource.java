package dev.rowan.connectors.format;

import dev.rowan.connectors.fields.FieldBatch;
import dev.rowan.connectors.fields.FieldPlan;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.HiveFolders;
import dev.rowan.connectors.fields.Split;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import java.io.IOException;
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

/** Reads files that fall into independent splits. Each worker takes the earliest split, or else opens the next file. */
final class SplitSource implements RecordSource {
    private static final int MAX_BATCH_BYTES = 8 << 20;
    /** A batch, its pages and its converted columns should leave most memory to the rows that wait to be written. */
    private static final int BUDGET_PER_BATCH = 16;
    private static final int MORE_THAN_ANY_SPLIT_COUNT = 1 << 30;
    private static final int ORDER_BITS = 20;
    /** What Hadoop, Spark and Databricks leave beside the data. */
    private static final List<String> MARKERS =
            List.of("_SUCCESS", "_metadata", "_common_metadata", "_started_", "_committed_");

    private final List<InputFile> files;
    private final FieldPlan plan;
    private final Format format;
    private final LongAdder bytesRead = new LongAdder();
    private final Queue<Job> jobs = new PriorityQueue<>(Comparator.comparingLong(Job::order));
    private final Set<String> timeFields = ConcurrentHashMap.newKeySet();
    private int nextFile;
    private int opening;

    @FunctionalInterface
    interface Format {
        List<Split> splits(InputFile file, Predicate<String> wanted) throws IOException;
    }

    /** @param split null to open the file */
    private record Job(long order, InputFile file, @Nullable Split split) {}

    SplitSource(List<InputFile> files, FieldPlan plan, Format format) {
        this.files = files.stream().filter(SplitSource::holdsRows).toList();
        this.plan = plan;
        this.format = format;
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
        long share = execution.engine().memory().spillThreshold() / execution.engine().parallelism();
        int batchBytes = Math.clamp(share / BUDGET_PER_BATCH, 1, MAX_BATCH_BYTES);
        execution.parallel(MORE_THAN_ANY_SPLIT_COUNT, () -> {
            Consumer<Records> consumer = consumers.get();
            return _ -> {
                Job job = take();
                if (job != null && job.split() != null) {
                    read(job, job.split(), batchBytes, consumer, execution);
                } else if (job != null) {
                    open(job);
                }
                return job != null;
            };
        });
    }

    private synchronized @Nullable Job take() {
        while (jobs.isEmpty()) {
            if (nextFile < files.size()) {
                opening++;
                return new Job((long) nextFile << (2 * ORDER_BITS), files.get(nextFile++), null);
            }
            if (opening == 0) {
                return null;
            }
            try {
                wait();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new RowanException(RowanException.Category.CANCELED, "Reading the input was interrupted");
            }
        }
        return jobs.remove();
    }

    private void open(Job job) {
        List<Split> splits = List.of();
        try {
            splits = attempt(job.file(), () -> format.splits(job.file(), plan::reads));
            bytesRead.add(job.file().size() - splits.stream().mapToLong(Split::bytes).sum());
        } finally {
            offer(job, splits);
        }
    }

    private synchronized void offer(Job opened, List<Split> splits) {
        for (int i = 0; i < splits.size(); i++) {
            jobs.add(new Job(opened.order() + ((long) i << ORDER_BITS), opened.file(), splits.get(i)));
        }
        opening--;
        notifyAll();
    }

    private void read(Job job, Split split, int batchBytes, Consumer<Records> consumer, Execution execution) {
        InputFile file = job.file();
        Map<String, FieldValues> folders = file.table() == null ? HiveFolders.of(file.name()) : Map.of();
        Split.Batches batches = attempt(file, () -> split.opener().open(batchBytes));
        for (long order = job.order(); ; order++) {
            Optional<FieldBatch> batch = attempt(file, () -> Optional.ofNullable(batches.next()));
            if (batch.isEmpty()) {
                break;
            }
            batch.get().fields().forEach((name, values) -> {
                if (values.meaning() == FieldValues.Meaning.INSTANT) {
                    timeFields.add(name);
                }
            });
            if (batch.get().size() > 0) {
                consumer.accept(plan.records(order, batch.get(), folders));
            }
            execution.checkpoint();
        }
        bytesRead.add(split.bytes());
    }

    private static <T> T attempt(InputFile file, Callable<T> reading) {
        try {
            return reading.call();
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
