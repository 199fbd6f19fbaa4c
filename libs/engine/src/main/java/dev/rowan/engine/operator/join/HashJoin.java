package dev.rowan.engine.operator.join;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Holds the right side of a join in memory and streams the left side past it, or spills both where it does not fit. */
public final class HashJoin {
    private HashJoin() {}

    /**
     * Reads the right side now. The left one is not opened if the result cannot depend on it.
     *
     * @param openLeft is given the left side, to which the join's condition may have been added as a filter
     */
    public static RowSource run(
            Plan.Join join, Function<Plan, RowSource> openLeft, RowSource right, Execution execution) {
        JoinSpec spec = JoinSpec.of(join);
        RightSide rightSide = new RightSide(spec, right, execution);
        Batch rightRows = rightSide.inMemory();
        if (rightRows == null) {
            Partitions rightPartitions = rightSide.onDisk();
            Partitions leftPartitions = new Partitions(spec.leftTypes(), spec.leftKeys(), execution);
            leftPartitions.addAll(openLeft.apply(join.left()));
            return new GraceJoin(spec, leftPartitions, rightPartitions, execution);
        }
        if (rightRows.size() == 0 && !spec.keepsUnmatchedLeft()) {
            return RowSource.of(List.of());
        }
        RowSource filtered = SingleRow.run(join, openLeft, rightRows);
        if (filtered != null) {
            return filtered;
        }
        JoinTable table = new JoinTable(spec, rightRows, execution);
        RowSource left = openLeft.apply(KeyPushdown.narrowLeft(join.left(), spec, rightRows, execution));
        RowSource joined = left.through(
                consumer -> new Probe(spec, table, execution, consumer), spec.givesPairs() && !table.unique());
        return spec.keepsUnmatchedRight() ? thenUnmatched(joined, table, execution) : joined;
    }

    /** Whichever worker ends the last morsel gives the unmatched right rows. An extra morsel ensures there is one. */
    private static RowSource thenUnmatched(RowSource joined, JoinTable table, Execution execution) {
        int morsels = joined.morselCount();
        AtomicInteger unread = new AtomicInteger(morsels + 1);
        return RowSource.of(morsels + 1, false, consumer -> {
            RowSource.Reader reader = joined.open(consumer);
            return morsel -> (morsel == morsels || reader.read(morsel))
                    && (unread.decrementAndGet() > 0 || table.emitUnmatched(execution, consumer));
        });
    }
}
