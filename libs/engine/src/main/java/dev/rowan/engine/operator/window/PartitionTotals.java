package dev.rowan.engine.operator.window;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.HashAggregation;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.operator.join.HashJoin;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.operator.rows.Spool;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * A window of nothing but aggregates over whole partitions needs no sort: it is the input joined with its own
 * aggregation, both of which spill.
 */
final class PartitionTotals {
    private PartitionTotals() {}

    static boolean suits(Plan.Window window) {
        List<DataType> types = window.input().types();
        return window.orderBy().isEmpty()
                && window.partitionBy().stream().noneMatch(key -> types.get(key).equals(DataType.MULTI_STRING))
                && window.calls().stream().allMatch(call -> call instanceof WindowCall.Aggregated(var total, var frame)
                        && !total.distinct()
                        && coversUnorderedPartition(frame));
    }

    private static boolean coversUnorderedPartition(WindowCall.Frame frame) {
        boolean fromFirst = frame.start() == Double.NEGATIVE_INFINITY || (!frame.byRows() && frame.start() == 0);
        return fromFirst && (frame.end() == Double.POSITIVE_INFINITY || (!frame.byRows() && frame.end() == 0));
    }

    static RowSource run(Plan.Window window, Spool rows, Execution execution) {
        List<Expr> columns = window.input().columns();
        List<Expr> keys = window.partitionBy().stream().map(columns::get).toList();
        List<AggregateCall> calls = window.calls().stream().map(call -> ((WindowCall.Aggregated) call).call()).toList();
        Plan.Aggregate totals = new Plan.Aggregate(window.input(), keys, calls);
        List<Plan.JoinKey> joinKeys = new ArrayList<>();
        for (Expr key : keys) {
            joinKeys.add(new Plan.JoinKey(key, new Expr.Column(joinKeys.size(), key.type()), true));
        }
        Plan.Join join = new Plan.Join(Plan.JoinKind.INNER, window.input(), totals, joinKeys, Expr.Literal.TRUE);
        List<Expr> output = new ArrayList<>(join.columns());
        output.subList(columns.size(), columns.size() + keys.size()).clear();
        RowSource joined = HashJoin.run(join, _ -> rows, HashAggregation.run(totals, rows, execution), execution);
        return Projection.of(joined, output);
    }
}
