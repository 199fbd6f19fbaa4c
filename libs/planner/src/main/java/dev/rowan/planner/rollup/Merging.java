package dev.rowan.planner.rollup;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.StateMerge;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Finishes an aggregation from the shares that different rows have in it. */
final class Merging {
    private Merging() {}

    /** Has the aggregation's columns. Its own input is not read. */
    static Plan of(Plan.Aggregate whole, List<Share> shares) {
        List<AggregateCall> calls = whole.calls();
        List<AggregateCall> plain = calls.stream().filter(call -> !call.distinct()).toList();
        if (shares.size() == 1 && plain.size() == calls.size()) {
            return shares.getFirst().plainCalls(Plan.Step.COMPLETE);
        }
        int keyCount = whole.keys().size();
        List<Plan> parts = new ArrayList<>();
        parts.add(keyCount == 0 && plain.isEmpty()
                ? new Plan.Values(List.of(), List.of())
                : union(shares.stream().<Plan>map(share -> share.plainCalls(Plan.Step.PARTIAL)).toList()));
        Map<ValueSet, Integer> partOfSet = new HashMap<>();
        for (int call = 0; call < calls.size(); call++) {
            if (calls.get(call).distinct()
                    && partOfSet.putIfAbsent(ValueSet.of(calls.get(call)), parts.size()) == null) {
                parts.add(distinctValues(calls.get(call), call, shares));
            }
        }
        Plan rows = sideBySide(parts, keyCount);
        List<Expr> columns = rows.columns();
        Iterator<AggregateCall> merges = StateMerge.of(plain, firstColumnOf(parts.size(), parts, keyCount)).iterator();
        List<AggregateCall> finishing = new ArrayList<>();
        for (AggregateCall call : calls) {
            if (call.distinct()) {
                ValueSet set = ValueSet.of(call);
                int part = requireNonNull(partOfSet.get(set));
                finishing.add(set.over(call, columns.subList(firstColumnOf(part, parts, keyCount), columns.size()),
                        false, Functions.call("==", columns.get(keyCount), Expr.of(part))));
            } else {
                finishing.add(merges.next());
            }
        }
        return new Plan.Aggregate(rows, columns.subList(0, keyCount), finishing);
    }

    private static Plan distinctValues(AggregateCall call, int position, List<Share> shares) {
        List<Plan> found = new ArrayList<>();
        for (Share share : shares) {
            AggregateCall own = share.calls().get(position);
            List<Expr> values = ValueSet.of(call).values().stream()
                    .map(value -> own.arguments().get(call.arguments().indexOf(value)))
                    .toList();
            found.add(new ValueSet(values, own.filter()).groups(share.rows(), share.keys()));
        }
        Plan all = union(found);
        return found.size() == 1 ? all : new ValueSet(all.columns(), Expr.Literal.TRUE).groups(all, List.of());
    }

    /**
     * The rows of parts that start with the same keys, as the keys, the part's number, and the own columns of every
     * part, with those of part 0 last. A row has nulls in the other parts' columns.
     */
    static Plan sideBySide(List<Plan> parts, int keyCount) {
        List<Expr> nulls = new ArrayList<>();
        for (int part = 1; part <= parts.size(); part++) {
            parts.get(part % parts.size()).types().stream().skip(keyCount).map(Expr::nullOf).forEach(nulls::add);
        }
        List<Plan> padded = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            List<Expr> own = parts.get(part).columns();
            List<Expr> row = new ArrayList<>(own.subList(0, keyCount));
            row.add(Expr.of(part));
            row.addAll(nulls);
            int first = firstColumnOf(part == 0 ? parts.size() : part, parts, keyCount);
            Collections.copy(row.subList(first, row.size()), own.subList(keyCount, own.size()));
            padded.add(new Plan.Project(parts.get(part), row));
        }
        return union(padded);
    }

    /** @param place a part's number, or the number of parts for part 0 */
    private static int firstColumnOf(int place, List<Plan> parts, int keyCount) {
        return keyCount + 1 + parts.subList(1, place).stream().mapToInt(part -> part.types().size() - keyCount).sum();
    }

    private static Plan union(List<Plan> plans) {
        return plans.size() == 1 ? plans.getFirst() : new Plan.UnionAll(plans);
    }
}
