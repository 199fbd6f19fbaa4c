package dev.rowan.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.PlanInputs;
import dev.rowan.engine.operator.PlanRunner;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Runs plans on boxed rows. A seed decides the number of workers, and how each input is cut into morsels, batches and
 * dictionaries. Every run checks that batches have a legal size and that all memory is given back.
 */
public final class PlanTester implements PlanInputs {
    public static final long AMPLE_MEMORY = 1L << 28;
    public static final long TINY_MEMORY = 1L << 14;

    private final Path spillFolder;
    private final long spillThreshold;
    private final Random random;
    private final Map<String, RowSource> sources = new HashMap<>();
    private final Map<String, List<SegmentSlice>> tables = new HashMap<>();
    private long memoryLimit = 2 * AMPLE_MEMORY;

    public PlanTester(Path temporaryFolder, long spillThreshold, long seed) {
        this.spillFolder = temporaryFolder.resolve("spill-" + UUID.randomUUID());
        this.spillThreshold = spillThreshold;
        this.random = new Random(seed);
    }

    /** Sets the most memory that operators which cannot spill may take. */
    public PlanTester withMemoryLimit(long bytes) {
        memoryLimit = bytes;
        return this;
    }

    public Plan input(List<DataType> types, List<List<Object>> rows) {
        int batchRows = Math.max(1 + rows.size() / 2000, new int[] {1, 7, 100, Batch.MAX_ROWS}[random.nextInt(4)]);
        boolean stored = random.nextBoolean();
        List<Batch> morsels = new ArrayList<>();
        for (int from = 0, to; from < rows.size(); from = to) {
            to = Math.min(rows.size(), from + random.nextInt(1 + Math.min(rows.size(), 8 * batchRows)));
            Batch morsel = TestRows.batch(types, rows.subList(from, to));
            morsels.add(stored ? TestRows.asStored(morsel) : morsel);
        }
        return input(types, RowSource.of(morsels.size(), true, consumer -> {
            Scratch scratch = new Scratch();
            return index -> {
                Batch morsel = morsels.get(index);
                boolean wanted = true;
                for (int from = 0; wanted && from < morsel.size(); from += batchRows) {
                    wanted = RowSource.emit(morsel, from, Math.min(morsel.size(), from + batchRows), scratch, consumer);
                }
                return wanted;
            };
        }));
    }

    public Plan input(List<DataType> types, RowSource source) {
        String name = "input" + sources.size();
        sources.put(name, source);
        return new Plan.Input(name, types);
    }

    public void addTable(String name, List<SegmentSlice> segments) {
        tables.put(name, segments);
    }

    /** The plan's rows, in order. */
    public List<List<Object>> rows(Plan plan) {
        List<List<Object>> rows = new ArrayList<>();
        run(execution -> execution.stream(new PlanRunner(execution, this).open(plan), collectInto(rows)));
        return rows;
    }

    /** The plan's rows in no order, read by all workers at once. */
    public List<List<Object>> drained(Plan plan) {
        List<List<Object>> rows = Collections.synchronizedList(new ArrayList<>());
        run(execution -> execution.drain(new PlanRunner(execution, this).open(plan), () -> collectInto(rows)));
        return rows;
    }

    public void run(Consumer<Execution> work) {
        MemoryBudget memory = new MemoryBudget(spillThreshold, memoryLimit);
        try (Engine engine = new Engine(spillFolder, 1 + random.nextInt(3), memory, Batch.MAX_ROWS);
                Execution execution = engine.start()) {
            work.accept(execution);
        }
        assertThat(memory.used()).as("memory still reserved").isZero();
    }

    public boolean hasSpilled() {
        return Files.exists(spillFolder);
    }

    private static BatchConsumer collectInto(List<List<Object>> rows) {
        return batch -> {
            assertThat(batch.size()).isBetween(1, Batch.MAX_ROWS);
            rows.addAll(TestRows.rows(batch));
            return true;
        };
    }

    @Override
    public List<SegmentSlice> segments(Plan.Scan scan) {
        return tables.get(scan.table());
    }

    @Override
    public RowSource input(Plan.Input input) {
        return sources.get(input.name());
    }
}
