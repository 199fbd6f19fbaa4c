package dev.rowan.planner.rollup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Plans the scan of a rollup's groups, as a merge of only those states that the scan's columns need. */
final class GroupReading {
    /** For each aggregate whose results can be aggregated further, the function that does so. */
    private static final Map<String, String> COMBINERS =
            Map.of("count", "sum", "sum", "sum", "min", "min", "max", "max");

    private final Plan.Scan scan;
    private final RollupVersion rollup;
    private final RollupPlan plan;
    private final Plan.Aggregate grouping;

    /** What the scan's columns are, over the grouping's. */
    private final List<Expr> outputs;

    GroupReading(Plan.Scan scan, RollupVersion rollup) {
        if (rollup.failure() != null) {
            throw RowanException.invalid("The rollup [%s] cannot be read, as %s", rollup.name(), rollup.failure());
        }
        this.scan = scan;
        this.rollup = rollup;
        plan = rollup.plan();
        grouping = plan.grouping();
        outputs = scan.fields().stream().map(plan::output).toList();
    }

    /** One row a group. */
    Plan groups() {
        return byKeys(_ -> true);
    }

    /**
     * Rows of which an aggregation gives what it would of the groups. Where it only adds up sums and the like, groups
     * need not be kept apart by the keys that it does not read.
     */
    Plan inputOf(Plan.Aggregate outer) {
        boolean combines = plan.having().conjuncts().isEmpty() && isOfKeys(scan.filter())
                && outer.keys().stream().allMatch(this::isOfKeys)
                && outer.calls().stream().allMatch(this::combines);
        BitSet read = new BitSet();
        outputs.forEach(output -> read.or(output.columns()));
        return byKeys(key ->
                !combines || read.get(key) || grouping.keys().get(key).type().equals(DataType.MULTI_STRING));
    }

    private boolean isOfKeys(Expr expression) {
        return expression.columns().stream().allMatch(column ->
                outputs.get(column).columns().length() <= grouping.keys().size());
    }

    private boolean combines(AggregateCall call) {
        if (!isOfKeys(call.filter())) {
            return false;
        }
        if (call.arguments().stream().allMatch(this::isOfKeys)) {
            return call.distinct() || StateMatch.IGNORING_REPEATS.contains(call.function());
        }
        if (call.distinct() || call.arguments().size() != 1
                || !(call.arguments().getFirst() instanceof Expr.Column argument)
                || !(outputs.get(argument.index()) instanceof Expr.Column metric)) {
            return false;
        }
        AggregateCall inner = grouping.calls().get(metric.index() - grouping.keys().size());
        return !inner.distinct() && call.function().equals(COMBINERS.get(inner.function()));
    }

    private Plan byKeys(IntPredicate isKept) {
        int keyCount = grouping.keys().size();
        List<Integer> columns =
                IntStream.range(0, keyCount).filter(isKept).boxed().collect(toCollection(ArrayList::new));
        List<Expr> keys = columns.stream().map(grouping.keys()::get).collect(toCollection(ArrayList::new));
        if (keys.isEmpty() && keyCount > 0) {
            // A grouping without keys would give a row even for no input.
            keys.add(Expr.Literal.TRUE);
            columns.add(-1);
        }
        List<AggregateCall> calls = new ArrayList<>();
        UnaryOperator<Expr> move = expression -> expression.replaceColumns(column -> {
            if (!columns.contains(column.index())) {
                columns.add(column.index());
                calls.add(grouping.calls().get(column.index() - keyCount));
            }
            return new Expr.Column(columns.indexOf(column.index()), column.type());
        });
        Expr having = move.apply(plan.having());
        List<Expr> selected = outputs.stream().map(move).toList();
        Plan merged = merged(new Plan.Aggregate(grouping.input(), keys, calls));
        return new Plan.Filter(new Plan.Project(new Plan.Filter(merged, having), selected), scan.filter());
    }

    private Plan merged(Plan.Aggregate wanted) {
        if (wanted.types().isEmpty()) {
            return new Plan.Values(List.of(), List.of(List.of()));
        }
        StateMatch match = new StateMatch(plan, rollup.cuts(), List.of(Interval.ETERNITY));
        List<Share> shares = new ArrayList<>();
        shares.add(requireNonNull(match.share(rollup.states().name(), wanted.keys(), wanted.calls(), List.of())));
        if (!rollup.pending().segments().isEmpty()) {
            shares.add(Share.of(plan.rowsOf(rollup.pending().name(), rollup.kept()), wanted));
        }
        return Merging.of(wanted, shares);
    }
}
