package dev.rowan.planner.sql.lower;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.function.Operand;
import dev.rowan.planner.sql.function.Session;
import dev.rowan.planner.sql.type.SqlErrors;
import dev.rowan.planner.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers one {@code GROUP BY}, with or without grouping sets. */
final class AggregateLowering {
    private final Aggregate aggregate;
    /** What each of the input's columns is, over the binder's input. */
    private final List<Expr> columns;
    private final AggregateBinder binder;
    private final List<Expr> keys = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();
    private final List<Result> results = new ArrayList<>();

    /** Makes one output column for a grouping set, from the results of all the calls. */
    @FunctionalInterface
    private interface Result {
        Expr of(List<Expr> callResults, Function<Function<ImmutableBitSet, Expr>, Expr> perSet);
    }

    AggregateLowering(Aggregate aggregate, Plan input, Session session) {
        this.aggregate = aggregate;
        // Calcite computes arguments in a projection, but the engine wants to see which of them are literals.
        List<Expr> inlined = input.columns();
        Plan rows = input;
        while (rows instanceof Plan.Project project
                && (onlyPicksColumns(inlined) || onlyPicksColumns(project.expressions()))) {
            inlined = inlined.stream()
                    .map(value -> value.replaceColumns(column -> project.expressions().get(column.index())))
                    .toList();
            rows = project.input();
        }
        this.columns = inlined;
        this.binder = new AggregateBinder(rows, session);
    }

    private static boolean onlyPicksColumns(List<Expr> expressions) {
        return expressions.stream().noneMatch(Expr.Call.class::isInstance);
    }

    Plan lower() {
        aggregate.getGroupSet().forEachInt(key -> keys.add(columns.get(key)));
        for (org.apache.calcite.rel.core.AggregateCall call : aggregate.getAggCallList()) {
            try {
                results.add(bind(call));
            } catch (RowanException e) {
                throw SqlErrors.located(e, call.getParserPosition());
            }
        }
        List<ImmutableBitSet> sets = aggregate.getGroupSets();
        if (sets.size() == 1) {
            return oneSet(sets.getFirst());
        }
        // A total has its row even when there is no input, which only an aggregation without keys provides.
        List<Plan> parts = new ArrayList<>();
        List<ImmutableBitSet> keyed = sets.stream().filter(set -> !set.isEmpty()).toList();
        if (!keyed.isEmpty()) {
            parts.add(keyed.size() == 1 ? oneSet(keyed.getFirst()) : manySets(keyed));
        }
        sets.stream().filter(ImmutableBitSet::isEmpty).forEach(set -> parts.add(oneSet(set)));
        return parts.size() == 1 ? parts.getFirst() : new Plan.UnionAll(parts);
    }

    private Result bind(org.apache.calcite.rel.core.AggregateCall call) {
        SqlKind kind = call.getAggregation().getKind();
        if (kind == SqlKind.GROUPING) {
            return (_, perSet) -> perSet.apply(set -> Expr.of(groupingMask(call.getArgList(), set)));
        }
        List<Operand> operands = new ArrayList<>();
        for (int argument : call.getArgList()) {
            RelDataType type = aggregate.getInput().getRowType().getFieldList().get(argument).getType();
            operands.add(new Operand(columns.get(argument), SqlType.of(type)));
        }
        List<AggregateBinder.Order> order = call.getCollation().getFieldCollations().stream()
                .map(RelationLowering::sortKey)
                .map(key -> new AggregateBinder.Order(columns.get(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        AggregateBinder.Bound bound = binder.bind(call.getAggregation().getName(), operands, call.isDistinct(), order);
        int index = calls.size();
        calls.add(call.hasFilter() ? bound.call().withFilter(whenTrue(columns.get(call.filterArg))) : bound.call());
        return (callResults, _) -> bound.finish().apply(callResults.get(index));
    }

    /** Calcite adds an IS TRUE that a filter does not need, and that would hide the condition from fast paths. */
    private static Expr whenTrue(Expr condition) {
        return condition instanceof Expr.Call call && call.function().equals("istrue")
                ? call.arguments().getFirst()
                : condition;
    }

    private static long groupingMask(List<Integer> arguments, ImmutableBitSet set) {
        long mask = 0;
        for (int argument : arguments) {
            mask = mask << 1 | (set.get(argument) ? 0 : 1);
        }
        return mask;
    }

    private Plan oneSet(ImmutableBitSet set) {
        Plan grouped = new Plan.Aggregate(binder.input(), set.asList().stream().map(columns::get).toList(), calls);
        List<Expr> produced = grouped.columns();
        List<Expr> output = new ArrayList<>();
        for (int key : aggregate.getGroupSet()) {
            DataType type = columns.get(key).type();
            output.add(set.get(key)
                    ? produced.get(set.indexOf(key))
                    : Expr.nullOf(type.equals(DataType.MULTI_STRING) ? DataType.STRING : type));
        }
        List<Expr> callResults = produced.subList(set.cardinality(), produced.size());
        results.forEach(result -> output.add(result.of(callResults, value -> value.apply(set))));
        return output.equals(produced) ? grouped : new Plan.Project(grouped, output);
    }

    /** Repeats each row for each set, with the set's number and with nulls for the keys that it leaves out. */
    private Plan manySets(List<ImmutableBitSet> sets) {
        Plan rows = new Plan.Project(binder.input(), Columns.concat(binder.input().columns(), keys));
        List<Expr> all = rows.columns();
        int width = all.size() - keys.size();
        List<List<Expr>> projections = new ArrayList<>();
        for (ImmutableBitSet set : sets) {
            List<Expr> projection = new ArrayList<>(all.subList(0, width));
            for (int key : aggregate.getGroupSet()) {
                Expr column = all.get(projection.size());
                projection.add(set.get(key) ? column : Expr.nullOf(column.type()));
            }
            projection.add(Expr.of(projections.size()));
            projections.add(projection);
        }
        Plan expanded = new Plan.Expand(rows, projections);
        Plan grouped = new Plan.Aggregate(expanded, expanded.columns().subList(width, all.size() + 1), calls);
        List<Expr> produced = grouped.columns();
        Expr setNumber = produced.get(keys.size());
        List<Expr> callResults = produced.subList(keys.size() + 1, produced.size());
        List<Expr> output = new ArrayList<>(produced.subList(0, keys.size()));
        for (Result result : results) {
            output.add(result.of(callResults, value ->
                    Functions.call(
                            "array_offset", Functions.call("array", sets.stream().map(value).toList()), setNumber)));
        }
        return new Plan.Project(grouped, output);
    }
}
