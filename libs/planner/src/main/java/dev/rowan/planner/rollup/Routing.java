package dev.rowan.planner.rollup;

import com.google.common.collect.Lists;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.TimeRanges;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Answers one aggregation of a table from the cheapest view that gives exactly the same result. */
final class Routing {
    /** Merging a state costs about as much as aggregating this many rows. */
    private static final double STATE_COST = 2;

    /** Fewer rows than this take no time either way, so a view is used whatever its size. */
    private static final double FEW_ROWS = 50_000;

    private final Plan.Aggregate aggregate;
    private final Plan.Scan scan;
    private final Table table;
    private final List<Interval> wanted;

    private record Route(List<Share> shares, double cost) {}

    private Routing(Plan.Aggregate aggregate, Plan.Scan scan, Table table) {
        this.aggregate = aggregate;
        this.scan = scan;
        this.table = table;
        wanted = TimeRanges.of(scan);
    }

    /** Empty where no view helps. A past version of a table is always read from its own rows. */
    static Optional<Plan> of(Plan.Aggregate aggregate, RollupCatalog catalog) {
        if (!(RowSteps.bottomOf(aggregate.input()) instanceof Plan.Scan bottom) || bottom.table().contains("/")) {
            return Optional.empty();
        }
        TableSnapshot snapshot = catalog.existing(bottom.table()).orElse(null);
        if (snapshot == null || snapshot.state().views().isEmpty()) {
            return Optional.empty();
        }
        RowSteps steps = RowSteps.of(aggregate.input(), _ -> RowSteps.withTime(bottom));
        if (steps == null || !(steps.rows() instanceof Plan.Scan scan)) {
            return Optional.empty();
        }
        Routing routing = new Routing(steps.under(aggregate), scan, snapshot.table());
        double unrouted = rowsIn(snapshot.table().segments(), routing.wanted);
        return snapshot.state().views().keySet().stream().sorted()
                .flatMap(view -> catalog.rollup(view).flatMap(routing::through).stream())
                .min(Comparator.comparingDouble(Route::cost))
                .filter(route -> route.cost() < Math.max(unrouted, FEW_ROWS))
                .map(route -> Merging.of(routing.aggregate, route.shares()));
    }

    private Optional<Route> through(RollupVersion view) {
        if (view.failure() != null || !(view.plan().grouping().input() instanceof Plan.Scan own)) {
            return Optional.empty();
        }
        List<Interval> clean = view.cuts().inner(wanted);
        StateMatch match = new StateMatch(view.plan(), view.cuts(), clean);
        UnaryOperator<Expr> move = expression -> expression.replaceColumns(column -> {
            int position = own.fields().indexOf(scan.fields().get(column.index()));
            return new Expr.Column(position < 0 ? own.fields().size() + column.index() : position, column.type());
        });
        List<Expr> terms = new ArrayList<>(Lists.transform(TimeRanges.otherTerms(scan), move::apply));
        List<Expr> applied = TimeRanges.otherTerms(own);
        if (!terms.containsAll(applied)) {
            return Optional.empty();
        }
        terms.removeAll(applied);
        Share stored = match.share(
                view.current().name(),
                aggregate.keys().stream().map(move).toList(),
                aggregate.calls().stream().map(call -> call.replaceExpressions(move)).toList(),
                terms);
        double states = stored == null ? 0 : rowsIn(
                view.current().segments().stream().filter(state -> match.reads(StateLayout.partOf(state))).toList(),
                clean);
        if (stored == null || states == 0) {
            return Optional.empty();
        }
        List<Interval> covered = Interval.intersect(clean, TimeRanges.of(own));
        List<Share> shares = new ArrayList<>(List.of(stored));
        double rows = addRows(view.pending(), covered, shares)
                + addRows(table, Interval.subtract(wanted, covered), shares);
        return Optional.of(new Route(shares, states * STATE_COST + rows));
    }

    /** Adds the share of the raw rows in some time, if there may be any, and gives about how many there are. */
    private double addRows(Table from, List<Interval> times, List<Share> shares) {
        double rows = rowsIn(from.segments(), times);
        if (rows > 0) {
            List<Expr> terms = new ArrayList<>(TimeRanges.otherTerms(scan));
            terms.add(TimeCuts.within(scan.columns().get(scan.fields().indexOf(Field.TIME)), times));
            shares.add(Share.of(new Plan.Scan(from.name(), scan.fields(), Functions.and(terms)), aggregate));
        }
        return rows;
    }

    /** Takes each segment's rows to be evenly spread. It is 0 only where there are none. */
    private static double rowsIn(List<SegmentRef> segments, List<Interval> times) {
        double rows = 0;
        for (SegmentRef segment : times.isEmpty() ? List.<SegmentRef>of() : segments) {
            double start = (double) segment.minTime();
            long end = segment.maxTime() + 1;
            int next = Rows.firstWhere(0, times.size(), i -> times.get(i).end() > segment.minTime());
            for (; next < times.size() && times.get(next).start() < end; next++) {
                Interval time = times.get(next);
                long shared = Math.min(end, time.end()) - Math.max(segment.minTime(), time.start());
                rows += (double) segment.rows() * (double) shared / Math.max((double) end - start, 1);
            }
        }
        return rows;
    }
}
