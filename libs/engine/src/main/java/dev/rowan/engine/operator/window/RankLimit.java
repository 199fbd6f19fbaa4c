package dev.rowan.engine.operator.window;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.group.GroupTable;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.OrderedDoubles;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where only the first few rows of each partition are wanted, drops most of the others before they are sorted. A row
 * goes if this worker has met enough rows of its partition that precede it by the first key.
 */
public final class RankLimit implements BatchConsumer {
    private static final int MAX_RANK = 1024;
    /** Past this size, the remaining rows are just passed on. */
    private static final long MAX_BYTES = 16 << 20;

    private final Projection partitionKeys;
    private final SortKey order;
    private final int rank;
    private final BatchConsumer consumer;
    private @Nullable GroupTable partitions;
    /** For each partition, a heap of its best codes with the worst of them first. Less is better. */
    private long[] heaps = new long[0];

    private RankLimit(Plan.Window window, int rank, BatchConsumer consumer) {
        List<Expr> keys = window.partitionBy().isEmpty()
                ? List.of(Expr.Literal.TRUE)
                : window.partitionBy().stream().map(window.input().columns()::get).toList();
        this.partitionKeys = new Projection(keys);
        this.partitions = new GroupTable(Expr.typesOf(keys));
        this.order = window.orderBy().getFirst();
        this.rank = rank;
        this.consumer = consumer;
    }

    /** The last rank that a condition on the window's rows lets through, if that is few enough to be of use. */
    public static OptionalInt lastRank(Plan.Window window, Expr condition) {
        List<DataType> types = window.input().types();
        boolean onlyRanks = window.calls().stream().allMatch(call -> call instanceof WindowCall.Positional positional
                && (positional.kind() == WindowCall.Kind.ROW_NUMBER || positional.kind() == WindowCall.Kind.RANK));
        boolean plainKeys = window.partitionBy().stream().map(types::get).allMatch(ExprCompiler::isScalar);
        if (!onlyRanks || !plainKeys || window.orderBy().isEmpty()
                || !types.get(window.orderBy().getFirst().column()).isNumeric()) {
            return OptionalInt.empty();
        }
        return condition.conjuncts().stream()
                .mapToLong(term -> term instanceof Expr.Call(String function, List<Expr> sides, _)
                        && Set.of("<=", "<", "==").contains(function)
                        && sides.getFirst() instanceof Expr.Column column && column.index() >= types.size()
                        && sides.getLast() instanceof Expr.Literal(Long bound, _) ? bound : 0)
                .filter(bound -> bound > 0 && bound <= MAX_RANK)
                .mapToInt(Math::toIntExact)
                .min();
    }

    public static RowSource thin(Plan.Window window, int lastRank, RowSource input) {
        return input.through(consumer -> new RankLimit(window, lastRank, consumer), false);
    }

    @Override
    public boolean accept(Batch batch) {
        GroupTable table = partitions;
        if (table == null) {
            return consumer.accept(batch);
        }
        int size = batch.size();
        int[] groups = batch.scratch().ints(size);
        table.add(partitionKeys.apply(batch), groups);
        long slots = (long) table.size() * rank;
        if (table.bytes() + slots * Long.BYTES > MAX_BYTES) {
            partitions = null;
            heaps = new long[0];
            return consumer.accept(batch);
        }
        if (slots > heaps.length) {
            int before = heaps.length;
            heaps = Arrays.copyOf(heaps, (int) (slots + slots / 2));
            Arrays.fill(heaps, before, heaps.length, Long.MAX_VALUE);
        }
        long[] codes = codesOf(batch);
        for (int row = 0; row < size; row++) {
            if (codes[row] < heaps[groups[row] * rank]) {
                replaceWorst(groups[row] * rank, codes[row]);
            }
        }
        int[] kept = batch.scratch().ints(size);
        int count = 0;
        for (int row = 0; row < size; row++) {
            kept[count] = row;
            count += codes[row] <= heaps[groups[row] * rank] ? 1 : 0;
        }
        return count == 0 || consumer.accept(batch.select(kept, count));
    }

    /** A null shares its code with the most extreme number, which only keeps a few rows more. */
    private long[] codesOf(Batch batch) {
        LongVector values = OrderedDoubles.encode(batch.column(order.column()), batch.scratch());
        long[] codes = batch.scratch().longs(batch.size());
        long flip = order.descending() ? -1 : 0;
        long ofNull = order.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        for (int row = 0; row < batch.size(); row++) {
            codes[row] = values.isNull(row) ? ofNull : values.values()[row] ^ flip;
        }
        return codes;
    }

    private void replaceWorst(int heap, long code) {
        int at = 0;
        for (int child = 1; child < rank; at = child, child = 2 * at + 1) {
            child += child + 1 < rank && heaps[heap + child + 1] > heaps[heap + child] ? 1 : 0;
            if (heaps[heap + child] <= code) {
                break;
            }
            heaps[heap + at] = heaps[heap + child];
        }
        heaps[heap + at] = code;
    }
}
