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
 * Lowers an aggregation with DISTINCT calls to two plain ones, which spill and fan out like any other. The inner one
 * groups by the keys and the distinct values, and keeps the other calls as partial states. The outer one groups by the
 * keys alone, sees each value once, and merges the states.
 *
 * <p>With several sets of distinct values each row is expanded, once a set, and a tag tells the sets apart.
 */
final class DistinctAggregates {
    private final Plan.Aggregate aggregate;
    private final List<AggregateCall> plainCalls = new ArrayList<>();
    private final List<ValueSet> sets = new ArrayList<>();
    /** The columns that the inner step groups by, beyond the keys and the tag. Sets share those of a type. */
    private final List<DataType> slots = new ArrayList<>();

    /** The distinct combinations of some expressions, among the rows that meet a filter. */
    private record ValueSet(List<Expr> values, Expr filter) {
        static ValueSet of(AggregateCall call) {
            List<Expr> values = new ArrayList<>(call.arguments());
            values.removeIf(DistinctAggregates::isSetting);
            return new ValueSet(values, call.filter());
        }

        /** The value where the filter holds, and null elsewhere, so that other rows make no groups and no errors. */
        Expr guard(Expr value) {
            boolean scalar = value.type().isNumeric() || value.type().equals(DataType.STRING);
            if (filter.equals(Expr.Literal.TRUE) || !scalar) {
                return value;
            }
            // Binding it would map it over the values of any multi-value string in the filter.
            return new Expr.Call("case_searched", List.of(filter, value, Expr.nullOf(value.type())), value.type());
        }
    }

    private DistinctAggregates(Plan.Aggregate aggregate) {
        this.aggregate = aggregate;
        for (AggregateCall call : aggregate.calls()) {
            if (!call.distinct()) {
                plainCalls.add(call);
            } else if (!sets.contains(ValueSet.of(call))) {
                sets.add(ValueSet.of(call));
                slotsOf(sets.getLast());
            }
        }
    }

    static Plan rewrite(Plan.Aggregate aggregate) {
        return new DistinctAggregates(aggregate).outer();
    }

    private static boolean isSetting(Expr argument) {
        return argument instanceof Expr.Literal || argument instanceof Expr.Lambda;
    }

    /** The slot of each of the set's values. Those that are missing are added. */
    private List<Integer> slotsOf(ValueSet set) {
        List<Integer> taken = new ArrayList<>();
        for (Expr value : set.values()) {
            int slot = 0;
            while (slot < slots.size() && (taken.contains(slot) || !slots.get(slot).equals(value.type()))) {
                slot++;
            }
            if (slot == slots.size()) {
                slots.add(value.type());
            }
            taken.add(slot);
        }
        return taken;
    }

    private boolean isTagged() {
        // Without values or a tag, the inner step could be left with no keys and give a row for no input.
        return isExpanded() || slots.isEmpty() || !sets.getFirst().filter().equals(Expr.Literal.TRUE);
    }

    private boolean isExpanded() {
        return sets.size() > 1 || plainCallsNeedOwnRows();
    }

    /** Grouping by a multi-value string repeats rows, which the plain calls must not see twice. */
    private boolean plainCallsNeedOwnRows() {
        return !plainCalls.isEmpty() && slots.contains(DataType.MULTI_STRING);
    }

    private List<Expr> emptySlots() {
        List<Expr> values = new ArrayList<>();
        slots.forEach(type -> values.add(Expr.nullOf(type)));
        return values;
    }

    /** What the inner step groups a set's rows by, after the keys. */
    private List<Expr> groupedValues(int index) {
        ValueSet set = sets.get(index);
        List<Expr> grouped = emptySlots();
        List<Integer> taken = slotsOf(set);
        for (int value = 0; value < taken.size(); value++) {
            grouped.set(taken.get(value), set.guard(set.values().get(value)));
        }
        if (isTagged()) {
            grouped.add(set.guard(Expr.of(index)));
        }
        return grouped;
    }

    private Plan.Aggregate inner() {
        Plan input = aggregate.input();
        List<Expr> keys = new ArrayList<>(aggregate.keys());
        List<AggregateCall> calls = new ArrayList<>(plainCalls);
        if (isExpanded()) {
            int width = input.types().size();
            input = expand();
            List<Expr> added = input.columns().subList(width, input.types().size());
            keys.addAll(added.subList(0, added.size() - 1));
            calls.replaceAll(call -> call.withFilter(Functions.and(List.of(added.getLast(), call.filter()))));
        } else {
            keys.addAll(groupedValues(0));
        }
        return new Plan.Aggregate(input, keys, calls, calls.isEmpty() ? Plan.Step.COMPLETE : Plan.Step.PARTIAL);
    }

    /** Adds the slots, the tag, and whether this is the copy of the row that the plain calls count. */
    private Plan expand() {
        List<List<Expr>> copies = new ArrayList<>();
        if (plainCallsNeedOwnRows()) {
            copies.add(emptySlots());
            copies.getFirst().add(Expr.nullOf(DataType.LONG));
        }
        for (int set = 0; set < sets.size(); set++) {
            copies.add(groupedValues(set));
        }
        List<List<Expr>> projections = new ArrayList<>();
        for (List<Expr> copy : copies) {
            List<Expr> projection = new ArrayList<>(aggregate.input().columns());
            projection.addAll(copy);
            projection.add(projections.isEmpty() ? Expr.Literal.TRUE : Expr.Literal.FALSE);
            projections.add(projection);
        }
        return new Plan.Expand(aggregate.input(), projections);
    }

    private Plan outer() {
        Plan.Aggregate inner = AggregateRewrites.unnestKeys(inner());
        List<Expr> columns = inner.columns();
        int keyCount = aggregate.keys().size();
        List<Expr> grouped = columns.subList(keyCount, inner.keys().size());
        Iterator<AggregateCall> merges = StateMerge.of(plainCalls, inner.keys().size()).iterator();
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            calls.add(call.distinct() ? overGroups(call, grouped) : merges.next());
        }
        return new Plan.Aggregate(inner, columns.subList(0, keyCount), calls);
    }

    private AggregateCall overGroups(AggregateCall call, List<Expr> grouped) {
        ValueSet set = ValueSet.of(call);
        Iterator<Integer> taken = slotsOf(set).iterator();
        List<Expr> arguments = new ArrayList<>(call.arguments());
        arguments.replaceAll(argument -> isSetting(argument) ? argument : grouped.get(taken.next()));
        Expr filter =
                isTagged() ? Functions.call("==", grouped.getLast(), Expr.of(sets.indexOf(set))) : Expr.Literal.TRUE;
        return new AggregateCall(call.function(), arguments, false, filter, call.type());
    }
}
