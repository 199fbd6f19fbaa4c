package dev.rowan.engine.operator.join;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's left rows, joined with a table a batch of pairs at a time. */
final class Probe implements BatchConsumer {
    private final JoinSpec spec;
    private final JoinTable table;
    private final JoinTable.Finder finder;
    private final @Nullable Selector condition;
    private final Execution execution;
    private final BatchConsumer consumer;
    private final Scratch scratch = new Scratch();
    private int[] leftRows = {};
    private int[] rightRows = {};

    Probe(JoinSpec spec, JoinTable table, Execution execution, BatchConsumer consumer) {
        this.spec = spec;
        this.table = table;
        this.finder = table.new Finder();
        this.condition = spec.hasCondition() ? Functions.selector(spec.condition()) : null;
        this.execution = execution;
        this.consumer = consumer;
    }

    /** Joins with a table that holds all right rows. */
    @Override
    public boolean accept(Batch left) {
        byte[] matched = left.scratch().bytes(left.size());
        Arrays.fill(matched, 0, left.size(), (byte) 0);
        return join(left, matched, true);
    }

    /**
     * Joins with one of several tables that the right rows are spread over.
     *
     * @param matched is 1 for each left row that has had a match, in this table too by the time this returns
     */
    boolean join(Batch left, byte[] matched, boolean lastTable) {
        int[] starts = left.scratch().ints(left.size());
        int[] ends = left.scratch().ints(left.size());
        finder.find(left, starts, ends);
        makeRoom(table.unique() ? left.size() : left.size() * (long) Math.max(1, table.rows().size()));
        if (!spec.givesPairs()) {
            findAnyMatch(left, starts, ends, matched);
            return !lastTable || emitLeft(left, matched, spec.kind() == Plan.JoinKind.SEMI ? 1 : 0);
        }
        boolean pads = lastTable && spec.keepsUnmatchedLeft();
        // Without a condition, a row is known to be unmatched at once, and so keeps its place among the others.
        boolean padsInPlace = pads && condition == null;
        boolean singlePairs = table.unique() && left.size() <= leftRows.length;
        boolean wanted = singlePairs
                ? emitSinglePairs(left, starts, ends, matched, padsInPlace)
                : emitPairs(left, starts, ends, matched, padsInPlace);
        return wanted && (!pads || padsInPlace || emitLeft(left, matched, 0));
    }

    private void makeRoom(long pairs) {
        int capacity = (int) Math.min(pairs, Batch.MAX_ROWS);
        if (leftRows.length < capacity) {
            leftRows = new int[capacity];
            rightRows = new int[capacity];
        }
    }

    private boolean emitSinglePairs(Batch left, int[] starts, int[] ends, byte[] matched, boolean padsInPlace) {
        int pads = padsInPlace ? 1 : 0;
        int count = 0;
        for (int row = 0; row < left.size(); row++) {
            // Found is 1 or 0, and in the second case the right row becomes NONE without a branch.
            int found = ends[row] - starts[row];
            leftRows[count] = row;
            rightRows[count] = starts[row] | (found - 1);
            count += found | (pads & ~matched[row]);
        }
        return count == 0 || emit(left.select(leftRows, count), matched);
    }

    private boolean emitPairs(Batch left, int[] starts, int[] ends, byte[] matched, boolean padsInPlace) {
        int count = 0;
        for (int row = 0; row < left.size(); row++) {
            boolean padded = padsInPlace && starts[row] == ends[row] && matched[row] == 0;
            for (int at = starts[row], end = padded ? at + 1 : ends[row]; at < end; at++) {
                leftRows[count] = row;
                rightRows[count++] = padded ? Rows.NONE : at;
                if (count == leftRows.length) {
                    if (!emit(left.gather(leftRows, count, scratch), matched)) {
                        return false;
                    }
                    count = 0;
                }
            }
        }
        return count == 0 || emit(left.gather(leftRows, count, scratch), matched);
    }

    private boolean emit(Batch leftOfPairs, byte[] matched) {
        Batch pairs = match(leftOfPairs, matched);
        return pairs.size() == 0 || consumer.accept(pairs);
    }

    /** The pairs that meet the condition, both of whose rows are then marked. */
    private Batch match(Batch leftOfPairs, byte[] matched) {
        execution.checkpoint();
        scratch.reset();
        Batch pairs = Rows.beside(leftOfPairs, right(rightRows, leftOfPairs.size()), scratch);
        int[] keptLeft = leftRows;
        int[] keptRight = rightRows;
        if (condition != null) {
            int[] kept = scratch.ints(pairs.size() + Selector.SLACK);
            int count = condition.select(pairs, kept);
            keptLeft = scratch.ints(count);
            keptRight = scratch.ints(count);
            for (int i = 0; i < count; i++) {
                keptLeft[i] = leftRows[kept[i]];
                keptRight[i] = rightRows[kept[i]];
            }
            pairs = count == pairs.size()
                    ? pairs
                    : Rows.beside(leftOfPairs.select(kept, count), right(keptRight, count), scratch);
        }
        for (int i = 0; i < pairs.size(); i++) {
            matched[keptLeft[i]] = 1;
        }
        if (spec.keepsUnmatchedRight()) {
            table.markMatched(keptRight, pairs.size());
        }
        return pairs;
    }

    private Batch right(int[] rows, int count) {
        if (!spec.keepsUnmatchedLeft() || condition != null) {
            return table.rows().gather(rows, count, scratch);
        }
        List<DataType> types = spec.rightTypes();
        return Batch.lazy(types.size(), count, scratch, column ->
                Rows.gatherOrNull(table.rows().column(column), types.get(column), rows, count, scratch));
    }

    /** Tries twice as many right rows in each round, so that a row which matches early costs little. */
    private void findAnyMatch(Batch left, int[] starts, int[] ends, byte[] matched) {
        if (condition == null) {
            for (int row = 0; row < left.size(); row++) {
                matched[row] |= (byte) (starts[row] < ends[row] ? 1 : 0);
            }
            return;
        }
        boolean tried = true;
        for (long quota = 1; tried; quota *= 2) {
            tried = false;
            int count = 0;
            for (int row = 0; row < left.size(); row++) {
                int end = matched[row] == 0 ? (int) Math.min(ends[row], starts[row] + quota) : 0;
                for (; starts[row] < end; starts[row]++) {
                    tried = true;
                    leftRows[count] = row;
                    rightRows[count++] = starts[row];
                    if (count == leftRows.length) {
                        match(left.gather(leftRows, count, scratch), matched);
                        count = 0;
                    }
                }
            }
            if (count > 0) {
                match(left.gather(leftRows, count, scratch), matched);
            }
        }
    }

    /** Gives the left rows whose mark is the wanted one, beside nulls if the join gives pairs. */
    private boolean emitLeft(Batch left, byte[] matched, int wantedMark) {
        int[] positions = left.scratch().ints(left.size() + Selector.SLACK);
        int count = Positions.where(matched, wantedMark, left.size(), positions);
        if (count == 0) {
            return true;
        }
        Batch rows = left.select(positions, count);
        Scratch shared = left.scratch();
        return consumer.accept(
                spec.givesPairs() ? Rows.beside(rows, Rows.nulls(spec.rightTypes(), count, shared), shared) : rows);
    }
}
