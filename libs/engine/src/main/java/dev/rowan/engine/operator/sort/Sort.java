package dev.rowan.engine.operator.sort;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.BlockStore;
import dev.rowan.engine.operator.rows.Limit;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Sorts any number of rows. Workers sort runs that fit their share of memory, and {@link RunMerge} merges them. Ties
 * keep the order of the input.
 */
public final class Sort {
    /** Several stretches of the input for each worker even out their work. */
    private static final int STRETCHES_PER_WORKER = 4;

    /** Ending a run of this many rows is cheaper than copying the text of a second dictionary into it. */
    private static final int WORTHWHILE_RUN_ROWS = SortLayout.MAX_RUN_ROWS / 4;

    private final SortLayout layout;
    private final long limit;
    private final Execution execution;
    private final RunStore store;

    Sort(List<DataType> types, List<SortKey> keys, long limit, Execution execution) {
        this.layout = SortLayout.of(types, keys, execution.engine());
        this.limit = limit;
        this.execution = execution;
        this.store = new RunStore(layout, execution);
    }

    /** Reads the input now, and gives its first {@code limit} rows in order. */
    public static RowSource run(
            RowSource input, List<DataType> types, List<SortKey> keys, long limit, Execution execution) {
        Sort sort = new Sort(types, keys, limit, execution);
        return sort.merge(sort.buildRuns(input));
    }

    /**
     * Reads the input now, and gives its rows in order, in sources that may be read side by side. Rows that tie on the
     * first {@code groupKeyCount} keys are in the same source.
     */
    public static List<RowSource> inGroups(
            RowSource input, List<DataType> types, List<SortKey> keys, int groupKeyCount, Execution execution) {
        Sort sort = new Sort(types, keys, Plan.NO_LIMIT, execution);
        return sort.groups(sort.buildRuns(input), groupKeyCount);
    }

    /** Moves the rows of a buffer, of which there is at least one, to a run. Any thread may call it. */
    Run toRun(RowBuffer buffer) {
        Run run = store.sort(buffer, limit);
        buffer.clear();
        return run;
    }

    RowSource merge(List<Run> runs) {
        return Limit.of(groups(runs, 0).getFirst(), 0, limit, execution);
    }

    private List<RowSource> groups(List<Run> runs, int groupKeyCount) {
        if (runs.isEmpty()) {
            return List.of(RowSource.of(List.of()));
        }
        if (runs.size() == 1) {
            return List.of(read(runs.getFirst()));
        }
        // Only neighbours are merged, so that ties keep their order.
        for (int next = 0; runs.size() > SortLayout.MAX_MERGED_RUNS; next++) {
            int count = Math.min(SortLayout.MAX_MERGED_RUNS, runs.size() - SortLayout.MAX_MERGED_RUNS + 1);
            next = next + count > runs.size() ? 0 : next;
            List<Run> neighbours = runs.subList(next, next + count);
            Run merged = store.spill(new RunMerge(neighbours, layout, execution, () -> { }).groups(0).getFirst());
            neighbours.clear();
            runs.add(next, merged);
        }
        return new RunMerge(runs, layout, execution, store::release).groups(groupKeyCount);
    }

    private RowSource read(Run run) {
        return RowSource.of(1, true, consumer -> _ -> {
            boolean wanted = BlockStore.emit(run.blocks(), execution, consumer);
            store.release();
            return wanted;
        });
    }

    /** No run spans two stretches of consecutive morsels, so the runs can be put in the order of the input. */
    private List<Run> buildRuns(RowSource input) {
        long morsels = input.morselCount();
        int stretches = (int) Math.min(morsels, (long) execution.engine().parallelism() * STRETCHES_PER_WORKER);
        List<List<Run>> runsByStretch = new ArrayList<>(Collections.nCopies(stretches, List.of()));
        execution.parallel(stretches, () -> {
            RunBuilder builder = new RunBuilder();
            RowSource.Reader reader = input.open(builder);
            return stretch -> {
                int end = (int) (morsels * (stretch + 1) / stretches);
                for (int morsel = (int) (morsels * stretch / stretches); morsel < end; morsel++) {
                    execution.checkpoint();
                    reader.read(morsel);
                }
                runsByStretch.set(stretch, builder.finishStretch());
                return true;
            };
        });
        List<Run> runs = new ArrayList<>();
        runsByStretch.forEach(runs::addAll);
        return runs;
    }

    private final class RunBuilder implements BatchConsumer {
        private final MemoryBudget.Reservation memory = execution.reserve();
        private final List<Run> runs = new ArrayList<>();
        private RowBuffer buffer = new RowBuffer(layout.types());

        @Override
        public boolean accept(Batch batch) {
            execution.checkpoint();
            if (buffer.size() + batch.size() > SortLayout.MAX_RUN_ROWS
                    || (buffer.size() >= WORTHWHILE_RUN_ROWS && buffer.wouldCopyText(batch))) {
                endRun();
            }
            buffer.add(batch);
            long bytes = buffer.bytes();
            if (bytes >= layout.runBytes()
                    || !memory.tryResize(bytes + (long) buffer.size() * SortLayout.ORDER_BYTES_PER_ROW)) {
                int rows = buffer.size();
                endRun();
                // Arrays that have grown to the limit would end the next run at once.
                buffer = new RowBuffer(layout.types(), rows / 2);
            }
            return true;
        }

        private void endRun() {
            if (buffer.size() > 0) {
                runs.add(toRun(buffer));
                memory.release();
            }
        }

        List<Run> finishStretch() {
            endRun();
            List<Run> finished = List.copyOf(runs);
            runs.clear();
            return finished;
        }
    }
}
