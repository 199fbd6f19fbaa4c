package dev.rowan.engine.operator.sort;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first few rows of an order. Each worker keeps its best rows, and the best last row that any of them has
 * rejects the input before most of its columns are computed. Ties keep the order of the input. Candidates that
 * outgrow memory become runs of a {@link Sort}.
 */
public final class TopN {
    private static final int ALWAYS_FEW_ROWS = 1024;
    private static final int GUESSED_BYTES_PER_VALUE = 64;

    /** A worker sorts its candidates again when it has this many times the limit. */
    private static final int SLACK = 2;

    private final SortLayout layout;
    private final int limit;
    private final Execution execution;
    private final LongConsumer firstKeyBounds;

    /** The input's columns, and then the number of the morsel that the row came from. */
    private final List<DataType> candidateTypes;

    private final List<SortKey> keysThenMorsel;
    private final Sort overflow;
    private final List<Run> runs = Collections.synchronizedList(new ArrayList<>());
    private volatile @Nullable Cutoff cutoff;

    /** @param firstKeyBounds is told, if the first key is a whole number, each value beyond which no row is needed */
    public TopN(List<DataType> types, List<SortKey> keys, int limit, Execution execution, LongConsumer firstKeyBounds) {
        this.layout = SortLayout.of(types, keys, execution.engine());
        this.limit = limit;
        this.execution = execution;
        this.firstKeyBounds = firstKeyBounds;
        this.candidateTypes = new ArrayList<>(types);
        candidateTypes.add(DataType.LONG);
        this.keysThenMorsel = new ArrayList<>(keys);
        keysThenMorsel.add(SortKey.of(types.size(), false));
        this.overflow = new Sort(candidateTypes, keysThenMorsel, limit, execution);
    }

    /** Whether so many rows can be expected to fit in memory. Otherwise a {@link Sort} is faster. */
    public static boolean suits(long limit, int width, Engine engine) {
        long bytesPerRow = (width + 1L) * GUESSED_BYTES_PER_VALUE * SLACK * engine.parallelism();
        long rowsThatFit = engine.memory().spillThreshold() / bytesPerRow;
        return limit <= Math.clamp(rowsThatFit, ALWAYS_FEW_ROWS, Integer.MAX_VALUE / (2 * SLACK));
    }

    /** Reads the input now. The limit and the number of keys must be positive. */
    public RowSource run(RowSource input) {
        List<Candidates> workers = Collections.synchronizedList(new ArrayList<>());
        execution.parallel(input.morselCount(), () -> {
            Candidates candidates = new Candidates();
            workers.add(candidates);
            RowSource.Reader reader = input.open(candidates);
            return morsel -> {
                candidates.morsel = morsel;
                return reader.read(morsel);
            };
        });
        workers.removeIf(worker -> worker.rows.size() == 0);
        if (!runs.isEmpty()) {
            workers.forEach(Candidates::moveToRun);
            return Projection.of(overflow.merge(runs), Expr.columnsOf(layout.types()));
        }
        if (workers.isEmpty()) {
            return RowSource.of(List.of());
        }
        RowBuffer all = workers.getFirst().rows;
        for (Candidates worker : workers.subList(1, workers.size())) {
            all.add(worker.rows.build());
            worker.memory.release();
        }
        Batch best = best(all.build(), keysThenMorsel);
        return RowSource.of(List.of(best.columnRange(0, layout.types().size()).loaded()));
    }

    private Batch best(Batch rows, List<SortKey> keys) {
        return rows.gather(RowOrder.of(rows, keys, execution::checkpoint), Math.min(limit, rows.size()), Scratch.HEAP);
    }

    private synchronized void offer(Cutoff offered) {
        Cutoff current = cutoff;
        if (current == null || offered.precedes(current)) {
            cutoff = offered;
            if (offered.keys().column(0) instanceof LongVector bound && !bound.isNull(0)) {
                firstKeyBounds.accept(bound.values()[0]);
            }
        }
    }

    private final class Candidates implements BatchConsumer {
        private final MemoryBudget.Reservation memory = execution.reserve();
        private RowBuffer rows = new RowBuffer(candidateTypes);
        private int sortAt = limit;
        private int morsel;

        @Override
        public boolean accept(Batch batch) {
            execution.checkpoint();
            Cutoff current = cutoff;
            Batch survivors = current == null ? batch : current.survivors(batch, morsel);
            if (survivors.size() > (long) SLACK * limit) {
                int[] positions = RowOrder.of(survivors, layout.keys());
                Arrays.sort(positions, 0, limit);
                survivors = survivors.select(positions, limit);
            }
            if (survivors.size() > 0) {
                add(survivors, batch.scratch());
            }
            return true;
        }

        void moveToRun() {
            runs.add(overflow.toRun(rows));
            rows = new RowBuffer(candidateTypes);
            memory.release();
        }

        private void add(Batch survivors, Scratch scratch) {
            int count = survivors.size();
            Batch origin = Batch.of(List.of(Rows.constant(morsel, count, scratch)), count, scratch);
            rows.add(Rows.beside(survivors, origin, scratch));
            long bytes = rows.bytes();
            if (bytes > SLACK * layout.runBytes() || !memory.tryResize(bytes)) {
                moveToRun();
            } else if (rows.size() >= sortAt) {
                Batch best = best(rows.build(), layout.keys());
                rows = new RowBuffer(candidateTypes, SLACK * limit);
                rows.add(best);
                sortAt = SLACK * limit;
                long lastMorsel = ((LongVector) best.column(best.width() - 1)).values()[limit - 1];
                offer(new Cutoff(layout, layout.keysOf(best, new int[] {limit - 1}), lastMorsel));
            }
        }
    }
}
