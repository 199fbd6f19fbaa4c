package dev.rowan.engine.aggregate;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.group.GroupTable;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each worker aggregates into a table of its own. One whose table outgrows the cache, or its share of memory, passes
 * its rows on to {@link PartitionedGroups} instead.
 */
public final class HashAggregation {
    /** Past this many groups, hashing rows into one table costs more in cache misses than partitioning them does. */
    private static final int CACHED_GROUPS = 1 << 18;
    /** A table that hashes nothing has one cache miss a row, and pays for longer. */
    private static final int INDEXED_GROUPS = 1 << 21;
    /** Up to this many groups of the other workers are simply merged into the largest table. */
    private static final int FEW_GROUPS = 1 << 15;

    /** Cutting a dictionary into ranges takes a search for each, which a smaller one does not repay. */
    private static final int MIN_RANGED_ENTRIES = 4096;

    private final Plan.Aggregate plan;
    private final RowSource input;
    private final AggregationLayout layout;
    private final Execution execution;
    private @Nullable PartitionedGroups partitioned;

    private HashAggregation(Plan.Aggregate plan, RowSource input, Execution execution) {
        this.input = input;
        this.plan = plan;
        this.layout = new AggregationLayout(plan);
        this.execution = execution;
    }

    /** Reads the whole input. Groups come out in no promised order. */
    public static RowSource run(Plan.Aggregate plan, RowSource input, Execution execution) {
        HashAggregation aggregation = new HashAggregation(plan, input, execution);
        // Read from the newest rows back, a latest value is found at once and the older rows cost only a comparison.
        boolean newestFirst = plan.step() != Plan.Step.FINAL
                && plan.calls().stream().anyMatch(call -> call.function().equals("last"));
        return aggregation.finish(
                execution.drain(newestFirst ? input.reversed() : input, () -> aggregation.new Worker()));
    }

    private RowSource finish(List<Worker> workers) {
        boolean finished = plan.step() != Plan.Step.PARTIAL;
        Worker largest = workers.stream().max(Comparator.comparingInt(Worker::groupCount)).orElseGet(Worker::new);
        long otherGroups = workers.stream().mapToLong(Worker::groupCount).sum() - largest.groupCount();
        if (partitioned != null || (otherGroups > FEW_GROUPS && workers.size() > 2)) {
            execution.parallel(workers.size(), () -> worker -> workers.get(worker).handOverAll());
            return partitioned().results(finished);
        }
        for (Worker worker : workers) {
            if (!worker.equals(largest)) {
                largest.absorb(worker);
            }
        }
        return RowSource.of(1, true, consumer -> _ -> {
            boolean wantsMore = largest.groups.emit(finished, new Scratch(), consumer);
            largest.clear();
            return wantsMore;
        });
    }

    private synchronized PartitionedGroups partitioned() {
        if (partitioned == null) {
            List<Dictionary> text = keyText();
            partitioned = new PartitionedGroups(layout, isLarge(text) ? new TextRanges(text) : null, execution);
        }
        return partitioned;
    }

    private static boolean isLarge(List<Dictionary> text) {
        return text.stream().mapToLong(Dictionary::size).sum()
                > Math.max(CACHED_GROUPS, (long) text.size() * MIN_RANGED_ENTRIES);
    }

    /** Whether a worker's table would have to copy and hash much text, which partitions read in order instead. */
    private boolean keyNeedsRanges() {
        List<Dictionary> text = keyText();
        return isLarge(text) && !text.stream().allMatch(GroupTable::remembers);
    }

    /** The dictionaries of the only key, if that is a stored string column. */
    private List<Dictionary> keyText() {
        return plan.step() != Plan.Step.FINAL && plan.keys().size() == 1
                        && plan.keys().getFirst() instanceof Expr.Column key && key.type().equals(DataType.STRING)
                ? input.dictionaries(key.index())
                : List.of();
    }

    private final class Worker implements BatchConsumer {
        private final List<Evaluator> keys = new ArrayList<>();
        private final MemoryBudget.Reservation memory = execution.reserve();
        private final long maxBytes =
                execution.engine().memory().spillThreshold() / (2L * execution.engine().parallelism());
        private Groups groups = new Groups(layout, plan.calls());
        private long rowCount;
        private long reservedBytes;
        private @Nullable Partitioner passThrough;

        Worker() {
            for (int key = 0; key < layout.keyCount() && plan.step() != Plan.Step.FINAL; key++) {
                keys.add(TimeBucketKey.orPlain(plan.keys().get(key)));
            }
        }

        @Override
        public boolean accept(Batch batch) {
            boolean merging = plan.step() == Plan.Step.FINAL;
            if (passThrough != null) {
                return passThrough.add(merging ? batch : layout.rawRows(keysOf(batch), batch));
            }
            int groupsBefore = groups.size();
            if (merging) {
                groups.merge(batch);
            } else {
                groups.add(keysOf(batch), batch);
            }
            rowCount += batch.size();
            boolean fits = reserve();
            boolean mostlyNew = groups.size() > rowCount / 2;
            boolean byRanges = groupsBefore <= FEW_GROUPS && groups.size() > FEW_GROUPS && keyNeedsRanges();
            int cached = groups.indexesNumbers() ? INDEXED_GROUPS : CACHED_GROUPS;
            if (byRanges || (groups.size() > cached && (groups.hashedLastBatch() || mostlyNew))) {
                handOverTable();
                passThrough = partitioned().newPartitioner(merging);
            } else if (!fits) {
                handOverTable();
                passThrough = mostlyNew ? partitioned().newPartitioner(merging) : null;
            }
            return true;
        }

        private Batch keysOf(Batch batch) {
            return Batch.lazy(keys.size(), batch.size(), batch.scratch(), key -> keys.get(key).evaluate(batch));
        }

        private boolean reserve() {
            long bytes = groups.bytes();
            if (bytes <= reservedBytes) {
                return true;
            }
            reservedBytes = bytes + bytes / 8;
            if (groups.size() > 1) {
                return bytes <= maxBytes && memory.tryResize(reservedBytes);
            }
            memory.require(reservedBytes, "Aggregating one group");
            return true;
        }

        int groupCount() {
            return groups.size();
        }

        void absorb(Worker other) {
            other.groups.emit(false, new Scratch(), states -> {
                execution.checkpoint();
                groups.merge(states);
                return true;
            });
            other.clear();
        }

        private void handOverTable() {
            Partitioner states = partitioned().newPartitioner(true);
            groups.emit(false, new Scratch(), states::add);
            clear();
            states.seal();
        }

        boolean handOverAll() {
            if (passThrough == null) {
                handOverTable();
            } else {
                passThrough.seal();
                passThrough = null;
            }
            return true;
        }

        void clear() {
            groups = new Groups(layout, plan.calls());
            rowCount = 0;
            reservedBytes = 0;
            memory.release();
        }
    }
}
