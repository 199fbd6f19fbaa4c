package dev.rowan.engine.operator.join;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.group.GroupTable;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.operator.sort.RowOrder;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Right rows in memory, arranged so that those which a left row may match are one stretch: grouped by key, and within a
 * group sorted for the condition's first inequality. Without keys there is one group. Rows that a null keeps from
 * matching anything come last.
 */
final class JoinTable {
    /** What the hash table and the arrangement take, beyond the rows themselves. */
    private static final int INDEX_BYTES_PER_ROW = 48;

    private final JoinSpec spec;
    private final Batch rows;
    private final @Nullable GroupTable groups;
    private final int[] groupStarts;
    private final List<RangeIndex> ranges = new ArrayList<>();

    /** Whether every group has exactly one row, so that a group's number is its row's. */
    private final boolean unique;

    /** Workers only ever write 1 here, so they need no lock. */
    private final byte[] matched;

    JoinTable(JoinSpec spec, Batch input, Execution execution) {
        this.spec = spec;
        this.matched = new byte[spec.keepsUnmatchedRight() ? input.size() : 0];
        int[] groupOfRow = new int[input.size()];
        this.groups = spec.keys().isEmpty() ? null : group(spec, input, groupOfRow, execution);
        Batch bounds = Rows.evaluate(spec.inequalities().stream().map(Inequality::right).toList(), input, execution);
        for (Vector bound : bounds.columns()) {
            Rows.markNulls(bound, groupOfRow, Scratch.HEAP);
        }
        List<SortKey> firstBound = bounds.width() == 0 ? List.of() : List.of(SortKey.of(0, false));
        this.groupStarts = new int[(groups == null ? 1 : groups.size()) + 1];
        int[] arranged = arrange(RowOrder.of(bounds, firstBound, execution::checkpoint), groupOfRow, groupStarts);
        this.unique = countsUp(groupStarts);
        this.rows = countsUp(arranged) ? input : input.gather(arranged, arranged.length, Scratch.HEAP).loaded();
        for (Inequality inequality : spec.inequalities()) {
            execution.checkpoint();
            ranges.add(RangeIndex.of(bounds.column(ranges.size()), inequality.rightIsGreater(), arranged, groupStarts));
        }
    }

    /** The heap that a table will take. */
    static long bytes(long rowBytes, int rowCount) {
        return rowBytes + (long) rowCount * INDEX_BYTES_PER_ROW;
    }

    private static boolean countsUp(int[] numbers) {
        return IntStream.range(0, numbers.length).allMatch(index -> numbers[index] == index);
    }

    private static GroupTable group(JoinSpec spec, Batch rows, int[] groupOfRow, Execution execution) {
        GroupTable table = new GroupTable(Expr.typesOf(spec.rightKeys()), rows.size());
        Projection projection = new Projection(spec.rightKeys());
        Rows.forEachPiece(rows, execution, (piece, from) -> {
            Batch keys = projection.apply(piece);
            Scratch scratch = piece.scratch();
            byte[] unmatchable = null;
            for (int key = 0; key < keys.width(); key++) {
                if (!spec.keys().get(key).nullsMatch()) {
                    unmatchable = Nulls.union(unmatchable, Nulls.of(keys.column(key), scratch), keys.size(), scratch);
                }
            }
            int[] found = scratch.ints(keys.size());
            if (unmatchable == null) {
                table.add(keys, found);
                System.arraycopy(found, 0, groupOfRow, from, keys.size());
                return;
            }
            int[] positions = scratch.ints(keys.size() + Selector.SLACK);
            int count = Positions.where(unmatchable, 0, keys.size(), positions);
            table.add(keys.select(positions, count), found);
            Arrays.fill(groupOfRow, from, from + keys.size(), Rows.NONE);
            for (int i = 0; i < count; i++) {
                groupOfRow[from + positions[i]] = found[i];
            }
        });
        return table;
    }

    /** Lists the rows group by group, in the given order within each, and then those that have no group. */
    private static int[] arrange(int[] order, int[] groupOfRow, int[] groupStarts) {
        int ungrouped = groupStarts.length - 1;
        for (int group : groupOfRow) {
            groupStarts[group == Rows.NONE ? ungrouped : group]++;
        }
        for (int group = 1; group < groupStarts.length; group++) {
            groupStarts[group] += groupStarts[group - 1];
        }
        int[] arranged = new int[order.length];
        for (int i = order.length - 1; i >= 0; i--) {
            int group = groupOfRow[order[i]];
            arranged[--groupStarts[group == Rows.NONE ? ungrouped : group]] = order[i];
        }
        return arranged;
    }

    Batch rows() {
        return rows;
    }

    /** Whether no left row can match more than one right row. */
    boolean unique() {
        return unique;
    }

    void markMatched(int[] rightRows, int count) {
        for (int i = 0; i < count; i++) {
            // Reading first keeps the cores from fighting over a line that both only confirm.
            if (rightRows[i] != Rows.NONE && matched[rightRows[i]] == 0) {
                matched[rightRows[i]] = 1;
            }
        }
    }

    /** Gives the right rows that nothing matched, beside nulls, if the join keeps them. All probing must be over. */
    boolean emitUnmatched(Execution execution, BatchConsumer consumer) {
        Scratch scratch = new Scratch();
        for (int row = 0; row < matched.length; ) {
            execution.checkpoint();
            scratch.reset();
            int[] positions = scratch.ints(Math.min(Batch.MAX_ROWS, matched.length));
            int count = 0;
            for (; row < matched.length && count < Batch.MAX_ROWS; row++) {
                positions[count] = row;
                count += 1 - matched[row];
            }
            Batch left = Rows.nulls(spec.leftTypes(), count, scratch);
            if (count > 0 && !consumer.accept(Rows.beside(left, rows.gather(positions, count, scratch), scratch))) {
                return false;
            }
        }
        return true;
    }

    /** Finds the stretch of each left row, for one worker. */
    final class Finder {
        private final GroupTable.@Nullable Finder finder = groups == null ? null : groups.finder();
        private final Projection keys = new Projection(spec.leftKeys());
        private final Projection bounds = new Projection(spec.inequalities().stream().map(Inequality::left).toList());

        void find(Batch left, int[] starts, int[] ends) {
            if (finder == null) {
                Arrays.fill(starts, 0, left.size(), 0);
                Arrays.fill(ends, 0, left.size(), groupStarts[1]);
            } else if (unique) {
                finder.find(keys.apply(left), starts);
                for (int row = 0; row < left.size(); row++) {
                    ends[row] = starts[row] + 1;
                    starts[row] = Math.max(starts[row], 0);
                }
            } else {
                finder.find(keys.apply(left), starts);
                for (int row = 0; row < left.size(); row++) {
                    int group = starts[row];
                    starts[row] = groupStarts[Math.max(group, 0)];
                    ends[row] = groupStarts[group + 1];
                }
            }
            Batch values = bounds.apply(left);
            for (int bound = 0; bound < ranges.size(); bound++) {
                ranges.get(bound).narrow(values.column(bound), starts, ends, left.scratch());
            }
        }
    }
}
