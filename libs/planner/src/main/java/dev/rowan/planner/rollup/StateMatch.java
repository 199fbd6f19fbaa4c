package dev.rowan.planner.rollup;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.aggregate.StateMerge;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the parts of one aggregation over a rollup's stored columns, where those give exactly the same. It takes
 * expressions over the input of the rollup's grouping, and gives null for one that the rollup has not kept enough for.
 */
final class StateMatch {
    static final Set<String> IGNORING_REPEATS =
            Set.of("min", "max", "any", "bit_and", "bit_or", "hll_sketch", "theta_sketch", "hyper_unique");

    private final RollupPlan plan;
    private final StateLayout layout;
    private final TimeCuts cuts;
    private final List<Interval> times;
    private final List<Field> read = new ArrayList<>(List.of(Field.TIME));
    private final BitSet partsRead = new BitSet();
    private final Expr storedTime = new Expr.Column(0, DataType.LONG);

    /** @param times what is read of the stored rows, with clean ends */
    StateMatch(RollupPlan plan, TimeCuts cuts, List<Interval> times) {
        this.plan = plan;
        this.layout = plan.layout();
        this.cuts = cuts;
        this.times = times;
    }

    /** @param terms what the rows must meet beyond the rollup's own condition */
    @Nullable Share share(String table, List<Expr> keys, List<AggregateCall> calls, List<Expr> terms) {
        List<Expr> storedKeys = keys(keys);
        List<Expr> condition = each(terms, this::fromKeys);
        List<AggregateCall> storedCalls = each(calls, call -> call.distinct() ? distinct(call) : plain(call));
        if (storedKeys == null || condition == null || storedCalls == null) {
            return null;
        }
        condition.add(TimeCuts.within(storedTime, times));
        Expr states = inPart(0);
        Plan scan = new Plan.Scan(table, List.copyOf(read), Expr.Literal.TRUE);
        return new Share(new Plan.Filter(scan, Functions.and(condition)), states, storedKeys, storedCalls);
    }

    /** A row is in one group for each value of a multi-value key, so no such key can be added or left out. */
    private @Nullable List<Expr> keys(List<Expr> keys) {
        List<Expr> own = plan.grouping().keys();
        List<Integer> unmatched = IntStream.range(0, own.size())
                .filter(key -> own.get(key).type().equals(DataType.MULTI_STRING))
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        List<Expr> stored = each(keys, key -> {
            if (!key.type().equals(DataType.MULTI_STRING)) {
                return fromKeys(key);
            }
            int found = Iterables.indexOf(unmatched, candidate -> own.get(candidate).equals(key));
            return found < 0 ? null : column(requireNonNull(layout.keyField(unmatched.remove(/* index */ found))));
        });
        return unmatched.isEmpty() ? stored : null;
    }

    private @Nullable Expr fromKeys(Expr expression) {
        if (expression instanceof Expr.Literal || expression instanceof Expr.Variable) {
            return expression;
        }
        Field key = layout.keyField(plan.grouping().keys().indexOf(expression));
        if (key != null && !expression.type().equals(DataType.MULTI_STRING)) {
            return column(key);
        }
        if (expression instanceof Expr.Lambda lambda) {
            Expr body = fromKeys(lambda.body());
            return body == null ? null : new Expr.Lambda(lambda.parameters(), body);
        }
        if (expression instanceof Expr.Call call) {
            return cuts.isSteady(call, plan.time(), times) ? call.replaceColumns(_ -> storedTime) : fromArguments(call);
        }
        return expression.equals(plan.time()) && layout.grain().equals(Granularity.NONE) ? storedTime : null;
    }

    private @Nullable Expr fromArguments(Expr.Call call) {
        List<Expr> arguments = each(call.arguments(), this::fromKeys);
        // 0.0 and -0.0 are one key, but more than a comparison could tell them apart.
        boolean sure = arguments != null && (Functions.isPredicate(call) || arguments.stream()
                .noneMatch(argument -> argument instanceof Expr.Column && !hasOneForm(argument.type())));
        return sure ? new Expr.Call(call.function(), requireNonNull(arguments), call.type()) : null;
    }

    private static boolean hasOneForm(DataType type) {
        return type.elementOrSelf().equals(DataType.LONG) || type.elementOrSelf().equals(DataType.STRING);
    }

    private @Nullable AggregateCall plain(AggregateCall call) {
        for (AggregateCall base : narrowestFirst(layout.bases(), AggregateCall::filter)) {
            List<Field> state = layout.stateOf(call, base);
            List<Expr> terms = state.isEmpty() ? null : termsBeyond(call.filter(), base.filter());
            if (terms != null) {
                return StateMerge.of(List.of(call), 0).getFirst()
                        .replaceExpressions(argument -> argument.replaceColumns(
                                wanted -> Functions.cast(column(state.get(wanted.index())), wanted.type())))
                        .withFilter(Functions.and(terms));
            }
        }
        if (call.function().equals("count") && call.arguments().size() == 1
                && !call.arguments().getFirst().type().hasElements()) {
            Expr present = Functions.call("notnull", call.arguments().getFirst());
            return plain(Aggregates.call("count").withFilter(Functions.and(List.of(call.filter(), present))));
        }
        return IGNORING_REPEATS.contains(call.function()) ? overKeys(call, Expr.Literal.TRUE) : null;
    }

    private @Nullable AggregateCall distinct(AggregateCall call) {
        ValueSet wanted = ValueSet.of(call);
        for (ValueSet set : narrowestFirst(layout.sets(), ValueSet::filter)) {
            int part = layout.sets().indexOf(set) + 1;
            List<Expr> terms = set.values().equals(wanted.values()) ? termsBeyond(call.filter(), set.filter()) : null;
            if (terms != null) {
                List<Field> fields = layout.fieldsOf(part);
                List<Field> values = fields.subList(fields.size() - set.values().size(), fields.size());
                terms.add(inPart(part));
                return set.over(call, values.stream().map(this::column).toList(), true, Functions.and(terms));
            }
        }
        return overKeys(call, inPart(0));
    }

    /** For a call to which it does not matter how many rows a group has. */
    private @Nullable AggregateCall overKeys(AggregateCall call, Expr part) {
        List<Expr> arguments = each(call.arguments(), this::fromKeys);
        Expr filter = fromKeys(call.filter());
        return arguments == null || filter == null ? null : new AggregateCall(
                call.function(), arguments, call.distinct(), Functions.and(List.of(filter, part)), call.type());
    }

    /** So a rollup's own call always finds the state that was stored for it. */
    private static <T> List<T> narrowestFirst(Collection<T> states, Function<T, Expr> filter) {
        return states.stream()
                .sorted(Comparator.comparingInt(state -> -filter.apply(state).conjuncts().size()))
                .toList();
    }

    private @Nullable List<Expr> termsBeyond(Expr wanted, Expr applied) {
        List<Expr> terms = new ArrayList<>(wanted.conjuncts());
        if (!terms.containsAll(applied.conjuncts())) {
            return null;
        }
        terms.removeAll(applied.conjuncts());
        return each(terms, this::fromKeys);
    }

    private Expr inPart(int part) {
        partsRead.set(part);
        return layout.partCount() == 1
                ? Expr.Literal.TRUE
                : Functions.call("==", column(StateLayout.PART), Expr.of(part));
    }

    private Expr column(Field field) {
        if (!read.contains(field)) {
            read.add(field);
        }
        return new Expr.Column(read.indexOf(field), field.type());
    }

    /** Whether the last share reads any rows of a part. */
    boolean reads(int part) {
        return partsRead.get(part);
    }

    private static <T> @Nullable List<T> each(List<T> items, Function<T, @Nullable T> rewrite) {
        List<T> rewritten = new ArrayList<>();
        for (T item : items) {
            T result = rewrite.apply(item);
            if (result == null) {
                return null;
            }
            rewritten.add(result);
        }
        return rewritten;
    }
}
