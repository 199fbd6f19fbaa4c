package dev.rowan.planner.rollup;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rollup as one query sees it. A view has a state for each segment of its source, or else reads that segment's rows,
 * which are then <em>pending</em>. So it is exact whichever states have been written.
 *
 * @param created the version at which a view got its definition
 * @param groups the table that readers see
 * @param states all that count: for a view, also those whose source segment has expired
 * @param current the states whose source segment the table still has
 * @param pending the source segments that have no state, among which are the live ones
 * @param kept the time that a view's own retention rules leave it
 * @param failure why it cannot be read, if it cannot
 */
public record RollupVersion(
        RollupDefinition definition,
        long created,
        RollupPlan plan,
        Table groups,
        Table states,
        Table current,
        Table pending,
        List<Interval> kept,
        TimeCuts cuts,
        @Nullable String failure) {
    static final String STATES = "/states";
    static final String CURRENT = "/current";
    static final String PENDING = "/pending";

    public String name() {
        return groups.name();
    }

    /** Differs from that of an earlier view of the same name. */
    public String identity() {
        return name() + "/" + created;
    }

    public boolean isView() {
        return !definition.source().equals(RollupDefinition.INPUT);
    }

    Optional<Table> stored(String name) {
        return Stream.of(states, current, pending).filter(table -> table.name().equals(name)).findFirst();
    }

    RollupVersion withLive(List<SegmentRef> live) {
        if (live.isEmpty()) {
            return this;
        }
        List<SegmentRef> rows = Stream.concat(pending.segments().stream(), live.stream())
                .sorted(Comparator.comparingLong(SegmentRef::minTime))
                .toList();
        Table wider = new Table(pending.name(), pending.version(), pending.fields(), Set.of(), rows);
        return new RollupVersion(definition, created, plan, groups, states, current, wider, kept, cuts, failure);
    }

    /** The committed source segments whose states are still to be written. */
    public List<SegmentRef> unwritten() {
        return pending.segments().stream()
                .filter(segment -> failure == null && !segment.live() && keeps(segment))
                .toList();
    }

    /** Whether a view's retention rules leave it any of the segment's time. */
    public boolean keeps(SegmentRef source) {
        return !Interval.intersect(source.visible(), kept).isEmpty();
    }

    /** The view's plan for a source that has these columns. */
    public RollupPlan planOver(List<Field> fields) {
        RollupDefinition retyped = definition.over(fields);
        return failure == null && retyped.inputs().equals(definition.inputs()) ? plan : RollupCompiler.compile(retyped);
    }

    /** Refuses to replace part of the time of a group whose rows are no longer there to be aggregated again. */
    public void checkReplaceable(List<Interval> replaced) {
        Set<SegmentRef> withRows = replaced.isEmpty() ? Set.of() : Set.copyOf(current.segments());
        Granularity grain = plan.layout().grain();
        for (SegmentRef state : replaced.isEmpty() ? List.<SegmentRef>of() : states.segments()) {
            for (Interval left : Interval.subtract(state.visible(), replaced)) {
                for (long cut : List.of(left.start(), left.end())) {
                    boolean isNew = state.visible().stream().anyMatch(old -> old.start() < cut && cut < old.end());
                    if (isNew && grain.bucketStart(cut) != cut && !withRows.contains(state)) {
                        throw RowanException.invalid("The rollup [%s] has groups whose rows lie on both sides of [%s], "
                                + "and not the rows to part them. Replace the whole time chunk [%s]",
                                name(), Instants.format(cut), Intervals.format(state.chunk()));
                    }
                }
            }
        }
    }

    /** The schema of a view's file that has these fields. */
    public static SegmentSchema stateSchema(RollupPlan plan, List<Field> fields) {
        return SegmentSchema.raw(fields).withProperty(RollupVersions.INPUTS, RollupVersions.inputTypes(plan));
    }

    /** One row, with the number of rows that went into the stored groups. */
    public Plan rowsIn() {
        Plan counts = new Plan.Scan(states.name(), List.of(StateLayout.ROWS), Expr.Literal.TRUE);
        return new Plan.Aggregate(counts, List.of(), List.of(Aggregates.call("sum", counts.columns())));
    }

    /** The rollups that an optimized plan reads. */
    public static List<String> readBy(Plan plan) {
        List<String> names = new ArrayList<>();
        for (Plan.Scan scan : Plans.find(plan, Plan.Scan.class)) {
            if (scan.table().endsWith(STATES) || scan.table().endsWith(CURRENT)) {
                String name = scan.table().substring(0, scan.table().indexOf('/'));
                if (!names.contains(name)) {
                    names.add(name);
                }
            }
        }
        return names;
    }
}
