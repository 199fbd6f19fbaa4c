package dev.rowan.planner.rollup;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.aggregate.StateMerge;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.time.TimeBuckets;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.optimize.AggregateRewrites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns in which a rollup is stored. This is a lasting format, which {@code docs/rollups.md} describes.
 *
 * <p>A stored row has the time, the other keys and the number of its <em>part</em>. Part 0 holds the states of the base
 * aggregates. Each further part holds one set of distinct values, a row for each value, so that no set need fit in
 * memory. A group may have any number of rows in each part, and readers merge them.
 *
 * <p>A column is named for the first selected column that needs it, and not for its position, which would change with
 * the order in which a planner lists the aggregates.
 */
public final class StateLayout {
    public static final Field PART = new Field("part", DataType.LONG);

    /** The part of a view's file that only says that its source segment has no row for the view. */
    public static final int NO_GROUPS = -1;

    /** Every rollup counts its groups' rows. */
    static final Field ROWS = new Field("rows", DataType.LONG);

    /** Aggregates that keep the very state that another keeps. */
    private static final Map<String, String> SAME_STATE = Map.of(
            "avg", "sum", "any", "min", "var_samp", "var_pop", "stddev_pop", "var_pop", "stddev_samp", "var_pop");

    private final Plan.Aggregate grouping;
    private final int timeKey;
    private final Granularity grain;
    private final Map<Integer, Field> keys = new LinkedHashMap<>();
    private final Map<ValueSet, List<Field>> sets = new LinkedHashMap<>();
    private final Map<AggregateCall, List<Field>> bases = new LinkedHashMap<>();
    private final Multiset<String> namesGiven = HashMultiset.create();
    private final List<Field> fields = new ArrayList<>();

    StateLayout(Plan.Aggregate grouping, Expr time, List<Field> selected, List<Expr> outputs, Expr having) {
        this.grouping = grouping;
        List<Granularity> grains = grouping.keys().stream().map(key -> grainOf(key, time)).toList();
        grain = grains.stream().min(Comparator.comparingLong(Granularity::averageMillis)).orElse(Granularity.ALL);
        timeKey = grain.isAll() ? -1 : grains.indexOf(grain);
        bases.put(Aggregates.call("count"), List.of(ROWS));
        for (int column = 0; column < selected.size(); column++) {
            addNeedsOf(outputs.get(column), selected.get(column).name());
        }
        addNeedsOf(having, "");
        grouping.columns().forEach(column -> addNeedsOf(column, ""));
        fields.add(Field.TIME);
        fields.addAll(keys.values());
        if (!sets.isEmpty()) {
            fields.add(PART);
        }
        sets.values().forEach(fields::addAll);
        bases.values().forEach(fields::addAll);
    }

    private static Granularity grainOf(Expr key, Expr time) {
        if (key.equals(time)) {
            return Granularity.NONE;
        }
        return key instanceof Expr.Call call && call.arguments().indexOf(time) == 0
                ? Objects.requireNonNullElse(TimeBuckets.floorOf(key), Granularity.ALL)
                : Granularity.ALL;
    }

    private void addNeedsOf(Expr expression, String owner) {
        switch (expression) {
            case Expr.Column column when column.index() < grouping.keys().size() -> {
                if (column.index() != timeKey && !keys.containsKey(column.index())) {
                    keys.put(column.index(), named("key", owner, List.of(column.type())).getFirst());
                }
            }
            case Expr.Column column -> addCall(grouping.calls().get(column.index() - grouping.keys().size()), owner);
            case Expr.Call call -> call.arguments().forEach(argument -> addNeedsOf(argument, owner));
            case Expr.Lambda lambda -> addNeedsOf(lambda.body(), owner);
            case Expr.Literal _, Expr.Variable _ -> { }
        }
    }

    private void addCall(AggregateCall call, String owner) {
        if (call.distinct()) {
            sets.computeIfAbsent(ValueSet.of(call), set ->
                    named("value", owner, new Plan.Aggregate(grouping, set.values(), List.of()).types()));
            return;
        }
        AggregateCall base = grouping.calls().stream()
                .filter(other -> !other.distinct() && other.filter().equals(call.filter()))
                .map(StateLayout::baseOf)
                .filter(other -> countsFor(other, call))
                .findFirst()
                .orElse(baseOf(call));
        bases.computeIfAbsent(base, _ -> named(base.function(), owner, Aggregates.stateTypes(base)));
    }

    private List<Field> named(String kind, String owner, List<DataType> types) {
        int ordinal = namesGiven.add(kind + ":" + owner, 1);
        return IntStream.range(0, types.size())
                .mapToObj(column -> new Field(kind + "." + ordinal + "." + column + ":" + owner, types.get(column)))
                .toList();
    }

    private static AggregateCall baseOf(AggregateCall call) {
        String function = SAME_STATE.get(call.function());
        return function == null ? call : Aggregates.call(function, call.arguments()).withFilter(call.filter());
    }

    /** A sum's state counts its values too. */
    private static boolean countsFor(AggregateCall base, AggregateCall call) {
        return base.function().equals("sum") && call.function().equals("count")
                && base.arguments().equals(call.arguments());
    }

    /** Which of a base's columns make up a call's state, if any do. Filters are left to the caller. */
    List<Field> stateOf(AggregateCall call, AggregateCall base) {
        List<Field> state = requireNonNull(bases.get(base));
        if (countsFor(base, call)) {
            return state.subList(1, 2);
        }
        return baseOf(call).withFilter(base.filter()).equals(base) ? state : List.of();
    }

    /** The time, the other keys, the part and the distinct values if there are any, and the states. */
    public List<Field> fields() {
        return Collections.unmodifiableList(fields);
    }

    /** How many of the {@link #fields} come before the states. */
    public int keyCount() {
        return fields.size() - bases.values().stream().mapToInt(List::size).sum();
    }

    /** How many of the {@link #fields} say which group a row belongs to. */
    int groupKeyCount() {
        return 1 + keys.size();
    }

    public int partCount() {
        return 1 + sets.size();
    }

    /** The fields that are not null in all rows of a part. */
    public List<Field> fieldsOf(int part) {
        List<Field> own =
                part == 0 ? fields.subList(keyCount(), fields.size()) : Iterables.get(sets.values(), part - 1);
        return Stream.concat(fields.stream().limit(groupKeyCount() + Math.min(sets.size(), 1)), own.stream()).toList();
    }

    /** The buckets of time that groups are kept apart by: {@link Granularity#ALL} if no key floors the time. */
    public Granularity grain() {
        return grain;
    }

    /** Where a key of the grouping is stored. Null for the one that is the stored time's floor. */
    @Nullable Field keyField(int key) {
        return keys.get(key);
    }

    /** The part that a view's file holds. Its only range is that of the part. */
    static int partOf(SegmentRef file) {
        return !file.ranges().isEmpty() && file.ranges().getFirst().min() instanceof Long part ? part.intValue() : 0;
    }

    Set<AggregateCall> bases() {
        return bases.keySet();
    }

    /** In the order of their parts, from part 1. */
    List<ValueSet> sets() {
        return List.copyOf(sets.keySet());
    }

    /** Merges stored rows, which have all the {@link #fields}, into as few as hold the same. */
    public Plan merged(Plan stored) {
        List<AggregateCall> merges = StateMerge.of(List.copyOf(bases.keySet()), keyCount());
        return new Plan.Aggregate(stored, stored.columns().subList(0, keyCount()), merges, Plan.Step.PARTIAL);
    }

    /**
     * For each part, its keys and own columns.
     *
     * @param move from the grouping's input to {@code rows}
     */
    List<Plan> stored(Plan rows, Expr storedTime, UnaryOperator<Expr> move) {
        List<Expr> grouped = new ArrayList<>(List.of(storedTime));
        keys.keySet().forEach(key -> grouped.add(move.apply(grouping.keys().get(key))));
        List<AggregateCall> calls = bases.keySet().stream().map(base -> base.replaceExpressions(move)).toList();
        List<Plan> parts = new ArrayList<>();
        parts.add(AggregateRewrites.unnestKeys(new Plan.Aggregate(rows, grouped, calls, Plan.Step.PARTIAL)));
        for (ValueSet set : sets.keySet()) {
            parts.add(new ValueSet(set.values().stream().map(move).toList(), move.apply(set.filter()))
                    .groups(rows, grouped));
        }
        return parts;
    }
}
