package dev.rowan.planner.optimize;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.StateMerge;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Lowers an aggregation with DISTINCT calls to plain ones, which spill and fan out like any other. Each set of distinct
 * values has a branch that groups by the keys and those values, and the other calls have one that gives their partial
 * states. An outer step groups the branches' rows by the keys alone, so it sees each value once and merges the states.
 */
final class DistinctAggregates {
    private final Plan.Aggregate aggregate;
    private final int keyCount;
    private final List<AggregateCall> plainCalls = new ArrayList<>();
    private final List<ValueSet> sets = new ArrayList<>();
    private final List<Plan> branches = new ArrayList<>();

    /** The distinct combinations of some expressions, among the rows that meet a filter. */
    private record ValueSet(List<Expr> values, Expr filter) {
        static ValueSet of(AggregateCall call) {
            List<Expr> values = new ArrayList<>(call.arguments());
            values.removeIf(DistinctAggregates::isSetting);
            // A grouping without keys would give a row even for no input.
            return new ValueSet(values.isEmpty() ? List.of(Expr.Literal.TRUE) : values, call.filter());
        }

        boolean isFiltered() {
            return !filter.equals(Expr.Literal.TRUE);
        }
    }

    private DistinctAggregates(Plan.Aggregate aggregate) {
        this.aggregate = aggregate;
        this.keyCount = aggregate.keys().size();
        for (AggregateCall call : aggregate.calls()) {
            if (!call.distinct()) {
                plainCalls.add(call);
            } else if (!sets.contains(ValueSet.of(call))) {
                sets.add(ValueSet.of(call));
            }
        }
    }

    static Plan rewrite(Plan.Aggregate aggregate) {
        return new DistinctAggregates(aggregate).outer();
    }

    private static boolean isSetting(Expr argument) {
        return argument instanceof Expr.Literal || argument instanceof Expr.Lambda;
    }

    /**
     * Reading a table twice costs less than keeping states for each distinct value, but a join or a subquery is better
     * run once. That needs a set that sees each row exactly once.
     */
    private boolean statesRideAlong() {
        ValueSet first = sets.getFirst();
        return sets.size() == 1 && !first.isFiltered() && !(aggregate.input() instanceof Plan.Scan)
                && !Expr.typesOf(first.values()).contains(DataType.MULTI_STRING);
    }

    private Plan branch(Plan input, List<Expr> values, List<AggregateCall> calls) {
        List<Expr> keys = new ArrayList<>(aggregate.keys());
        keys.addAll(values);
        Plan.Step step = calls.isEmpty() ? Plan.Step.COMPLETE : Plan.Step.PARTIAL;
        return AggregateRewrites.unnestKeys(new Plan.Aggregate(input, keys, calls, step));
    }

    private Plan outer() {
        boolean ridesAlong = statesRideAlong();
        for (ValueSet set : sets) {
            Plan rows = set.isFiltered() ? new Plan.Filter(aggregate.input(), set.filter()) : aggregate.input();
            branches.add(branch(rows, set.values(), ridesAlong ? plainCalls : List.of()));
        }
        // A group exists even if no row of it meets any set's filter.
        boolean groupsNeedBranch = keyCount > 0 && sets.stream().allMatch(ValueSet::isFiltered);
        if (!ridesAlong && (!plainCalls.isEmpty() || groupsNeedBranch)) {
            branches.add(branch(aggregate.input(), List.of(), plainCalls));
        }
        Plan rows = branches.size() == 1 ? branches.getFirst() : union();
        List<Expr> columns = rows.columns();
        Iterator<AggregateCall> merges = StateMerge.of(plainCalls, firstColumnOf(sets.size())).iterator();
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            int branch = call.distinct() ? sets.indexOf(ValueSet.of(call)) : sets.size();
            AggregateCall outer =
                    call.distinct() ? overGroups(call, columns.listIterator(firstColumnOf(branch))) : merges.next();
            calls.add(branches.size() == 1
                    ? outer
                    : outer.withFilter(Functions.call("==", columns.getLast(), Expr.of(branch))));
        }
        return new Plan.Aggregate(rows, columns.subList(0, keyCount), calls);
    }

    private int firstColumnOf(int branch) {
        return keyCount + sets.subList(0, branch).stream().mapToInt(set -> set.values().size()).sum();
    }

    /** The keys, then every branch's own columns, which are null in the others' rows, and then the branch's number. */
    private Plan union() {
        List<Plan> padded = new ArrayList<>();
        for (int branch = 0; branch < branches.size(); branch++) {
            List<Expr> row = new ArrayList<>(branches.get(branch).columns().subList(0, keyCount));
            for (int owner = 0; owner < branches.size(); owner++) {
                List<Expr> owned = branches.get(owner).columns();
                for (Expr column : owned.subList(keyCount, owned.size())) {
                    row.add(owner == branch ? column : Expr.nullOf(column.type()));
                }
            }
            row.add(Expr.of(branch));
            padded.add(new Plan.Project(branches.get(branch), row));
        }
        return new Plan.UnionAll(padded);
    }

    private static AggregateCall overGroups(AggregateCall call, Iterator<Expr> values) {
        List<Expr> arguments = new ArrayList<>(call.arguments());
        arguments.replaceAll(argument -> isSetting(argument) ? argument : values.next());
        return new AggregateCall(call.function(), arguments, false, Expr.Literal.TRUE, call.type());
    }
}
