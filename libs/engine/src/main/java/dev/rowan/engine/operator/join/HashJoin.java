package dev.rowan.engine.operator.join;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.vector.Batch;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the right side of a join in memory and streams the left side past it, or spills both where it does not fit. */
public final class HashJoin {
    private final JoinSpec spec;
    private final Execution execution;
    private final MemoryBudget.Reservation memory;
    private RowBuffer rightRows;
    private @Nullable Spilled spilled;

    private record Spilled(Partitions partitions, Partitions.Writer writer) {}

    private HashJoin(JoinSpec spec, Execution execution) {
        this.spec = spec;
        this.execution = execution;
        this.memory = execution.reserve();
        this.rightRows = new RowBuffer(spec.rightTypes());
    }

    /** Reads the right side now. The left one is not opened if the result cannot depend on it. */
    public static RowSource run(Plan.Join join, Supplier<RowSource> left, RowSource right, Execution execution) {
        HashJoin operator = new HashJoin(JoinSpec.of(join), execution);
        execution.stream(right, operator::addRight);
        return operator.joinWith(left);
    }

    /** Half of the budget is left for the operators that read the join. */
    static long maxTableBytes(Execution execution) {
        return execution.engine().memory().spillThreshold() / 2;
    }

    private boolean addRight(Batch batch) {
        if (spilled != null) {
            return spilled.writer().accept(batch);
        }
        rightRows.add(batch);
        long bytes = JoinTable.bytes(rightRows);
        if (bytes > maxTableBytes(execution) || !memory.tryResize(bytes)) {
            memory.release();
            Partitions partitions = new Partitions(spec.rightTypes(), spec.rightKeys(), execution);
            Partitions.Writer writer = partitions.new Writer();
            Rows.forEachPiece(rightRows.build(), execution, (piece, _) -> writer.accept(piece));
            rightRows = new RowBuffer(spec.rightTypes());
            spilled = new Spilled(partitions, writer);
        }
        return true;
    }

    private RowSource joinWith(Supplier<RowSource> left) {
        if (spilled != null) {
            spilled.writer().finish();
            RowSource leftRows = left.get();
            Partitions partitions = new Partitions(spec.leftTypes(), spec.leftKeys(), execution);
            execution.drain(leftRows, () -> partitions.new Writer()).forEach(Partitions.Writer::finish);
            return new GraceJoin(spec, partitions, spilled.partitions(), execution);
        }
        if (rightRows.size() == 0 && !spec.keepsUnmatchedLeft()) {
            return RowSource.of(List.of());
        }
        JoinTable table = new JoinTable(spec, rightRows.build(), execution);
        RowSource joined = left.get().through(
                consumer -> new Probe(spec, table, execution, consumer), spec.givesPairs() && !table.unique());
        return spec.keepsUnmatchedRight() ? thenUnmatched(joined, table) : joined;
    }

    /** Whichever worker ends the last morsel gives the unmatched right rows. An extra morsel ensures there is one. */
    private RowSource thenUnmatched(RowSource joined, JoinTable table) {
        int morsels = joined.morselCount();
        AtomicInteger unread = new AtomicInteger(morsels + 1);
        return RowSource.of(morsels + 1, false, consumer -> {
            RowSource.Reader reader = joined.open(consumer);
            return morsel -> (morsel == morsels || reader.read(morsel))
                    && (unread.decrementAndGet() > 0 || table.emitUnmatched(execution, consumer));
        });
    }
}
