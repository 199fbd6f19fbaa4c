package dev.rowan.planner.optimize;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Drops every column, expression and call that nothing above it reads, and merges the projections that remain. */
final class ColumnPruning {
    private ColumnPruning() {}

    static Plan apply(Plan plan) {
        return pruneExactly(plan, all(plan)).plan();
    }

    /** For steps that hold or send whole rows: the plan has the needed columns and no others, in their old order. */
    private static Pruned pruneExactly(Plan plan, BitSet needed) {
        Pruned pruned = prune(plan, needed);
        List<DataType> types = pruned.plan().types();
        List<Expr> columns = new ArrayList<>();
        for (int column = needed.nextSetBit(0); column >= 0; column = needed.nextSetBit(column + 1)) {
            int position = pruned.positions()[column];
            columns.add(new Expr.Column(position, types.get(position)));
        }
        return Pruned.keeping(Inlining.project(pruned.plan(), columns), needed);
    }

    private static Pruned prune(Plan plan, BitSet needed) {
        return switch (plan) {
            case Plan.Scan scan -> {
                BitSet read = with(needed, List.of(scan.filter()));
                Pruned fields = Pruned.keeping(scan, read);
                yield fields.under(new Plan.Scan(scan.table(), pick(scan.fields(), read), fields.move(scan.filter())));
            }
            case Plan.Values values -> Pruned.keeping(pruneValues(values, needed), needed);
            case Plan.Input _ -> Pruned.keeping(plan, all(plan));
            case Plan.Filter filter -> {
                Pruned input = prune(filter.input(), with(needed, List.of(filter.condition())));
                yield input.under(new Plan.Filter(input.plan(), input.move(filter.condition())));
            }
            case Plan.Project project -> {
                List<Expr> kept = pick(project.expressions(), needed);
                Pruned input = prune(project.input(), with(new BitSet(), kept));
                yield Pruned.keeping(Inlining.project(input.plan(), input.move(kept)), needed);
            }
            case Plan.Expand expand -> {
                List<List<Expr>> kept = expand.projections().stream().map(row -> pick(row, needed)).toList();
                Pruned input = prune(expand.input(), with(new BitSet(), kept.stream().flatMap(List::stream).toList()));
                List<List<Expr>> moved = kept.stream().map(input::move).toList();
                yield Pruned.keeping(new Plan.Expand(input.plan(), moved), needed);
            }
            case Plan.Unnest unnest -> pruneUnnest(unnest, needed);
            case Plan.Aggregate aggregate when aggregate.step() == Plan.Step.COMPLETE ->
                    pruneAggregate(aggregate, needed);
            case Plan.Aggregate _ -> Pruned.keeping(Plans.replaceInputs(plan, ColumnPruning::apply), all(plan));
            case Plan.Sort sort -> {
                Pruned input = pruneExactly(sort.input(), withKeys(needed, sort.keys()));
                yield input.under(new Plan.Sort(input.plan(), input.moveKeys(sort.keys()), sort.limit()));
            }
            case Plan.Limit limit -> {
                Pruned input = pruneExactly(limit.input(), needed);
                yield input.under(new Plan.Limit(input.plan(), limit.offset(), limit.limit()));
            }
            case Plan.Join join -> pruneJoin(join, needed);
            case Plan.UnionAll _ ->
                    Pruned.keeping(Plans.replaceInputs(plan, input -> pruneExactly(input, needed).plan()), needed);
            case Plan.Window window -> pruneWindow(window, needed);
        };
    }

    private static Plan pruneValues(Plan.Values values, BitSet needed) {
        if (needed.cardinality() == values.types().size()) {
            return values;
        }
        List<List<@Nullable Object>> rows = new ArrayList<>(values.rows().size());
        for (List<@Nullable Object> row : values.rows()) {
            rows.add(ColumnPruning.<@Nullable Object>pick(row, needed));
        }
        return new Plan.Values(pick(values.types(), needed), rows);
    }

    private static Pruned pruneUnnest(Plan.Unnest unnest, BitSet needed) {
        int width = unnest.input().types().size();
        Pruned input = prune(unnest.input(), with(needed.get(0, width), List.of(unnest.list())));
        int[] positions = Arrays.copyOf(input.positions(), width + 1);
        positions[width] = input.plan().types().size();
        return new Pruned(new Plan.Unnest(input.plan(), input.move(unnest.list()), unnest.keepEmpty()), positions);
    }

    private static Pruned pruneAggregate(Plan.Aggregate aggregate, BitSet needed) {
        int keyCount = aggregate.keys().size();
        int[] positions = new int[keyCount + aggregate.calls().size()];
        Arrays.setAll(positions, column -> column);
        BitSet read = with(new BitSet(), aggregate.keys());
        Map<AggregateCall, Integer> kept = new LinkedHashMap<>();
        for (int column = needed.nextSetBit(keyCount); column >= 0; column = needed.nextSetBit(column + 1)) {
            AggregateCall call = aggregate.calls().get(column - keyCount);
            positions[column] = keyCount + kept.computeIfAbsent(call, _ -> kept.size());
            read = with(read, Inlining.expressionsOf(call));
        }
        if (keyCount == 0 && kept.isEmpty()) {
            return new Pruned(new Plan.Values(List.of(), List.of(List.of())), positions);
        }
        Pruned input = prune(aggregate.input(), read);
        List<AggregateCall> calls = new ArrayList<>(kept.keySet());
        calls.replaceAll(call -> call.replaceExpressions(input::move));
        return new Pruned(Inlining.aggregate(input.plan(), input.move(aggregate.keys()), calls), positions);
    }

    private static Pruned pruneJoin(Plan.Join join, BitSet needed) {
        int leftWidth = join.left().types().size();
        BitSet read = with(needed, List.of(join.condition()));
        for (Plan.JoinKey key : join.keys()) {
            read = with(read, List.of(key.left(), Inlining.shift(key.right(), leftWidth)));
        }
        Pruned left = pruneExactly(join.left(), read.get(0, leftWidth));
        Pruned right = pruneExactly(join.right(), read.get(leftWidth, Math.max(leftWidth, read.length())));
        List<Plan.JoinKey> keys = join.keys().stream()
                .map(key -> new Plan.JoinKey(left.move(key.left()), right.move(key.right()), key.nullsMatch()))
                .toList();
        Pruned pairs = Pruned.keeping(join, read);
        return pairs.under(new Plan.Join(join.kind(), left.plan(), right.plan(), keys, pairs.move(join.condition())));
    }

    private static Pruned pruneWindow(Plan.Window window, BitSet needed) {
        int width = window.input().types().size();
        if (needed.length() <= width) {
            return prune(window.input(), needed);
        }
        List<WindowCall> calls = pick(window.calls(), needed.get(width, needed.length()));
        BitSet read = withKeys(needed, window.orderBy());
        window.partitionBy().forEach(read::set);
        for (WindowCall call : calls) {
            read = with(read, switch (call) {
                case WindowCall.Aggregated aggregated -> Inlining.expressionsOf(aggregated.call());
                case WindowCall.Positional positional -> positional.arguments();
            });
        }
        Pruned input = pruneExactly(window.input(), read.get(0, width));
        calls.replaceAll(call -> switch (call) {
            case WindowCall.Aggregated(var aggregate, var frame) ->
                    new WindowCall.Aggregated(aggregate.replaceExpressions(input::move), frame);
            case WindowCall.Positional(var kind, var arguments, var ignoreNulls, var frame, var type) ->
                    new WindowCall.Positional(kind, input.move(arguments), ignoreNulls, frame, type);
        });
        List<Integer> partitionBy = window.partitionBy().stream().map(column -> input.positions()[column]).toList();
        Plan pruned = new Plan.Window(input.plan(), partitionBy, input.moveKeys(window.orderBy()), calls);
        return Pruned.keeping(pruned, read);
    }

    private static BitSet all(Plan plan) {
        BitSet all = new BitSet();
        all.set(0, plan.types().size());
        return all;
    }

    private static BitSet with(BitSet columns, List<Expr> expressions) {
        BitSet more = (BitSet) columns.clone();
        for (Expr expression : expressions) {
            more.or(expression.columns());
        }
        return more;
    }

    private static BitSet withKeys(BitSet columns, List<SortKey> keys) {
        BitSet more = (BitSet) columns.clone();
        keys.forEach(key -> more.set(key.column()));
        return more;
    }

    private static <T extends @Nullable Object> List<T> pick(List<T> items, BitSet picked) {
        List<T> kept = new ArrayList<>(picked.cardinality());
        for (int item = picked.nextSetBit(0); item >= 0; item = picked.nextSetBit(item + 1)) {
            kept.add(items.get(item));
        }
        return kept;
    }
}
