package dev.rowan.planner.rollup;

import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.TimeRanges;
import dev.rowan.engine.table.SegmentList;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Answers one aggregation of a table from the cheapest view that gives exactly the same result. */
final class Routing {
    /** Merging a state costs about as much as aggregating this many rows. */
    private static final double STATE_COST = 2;

    /** Fewer rows than this take no time either way, so a view is used whatever its size. */
    private static final double FEW_ROWS = 50_000;

    private final Plan.Aggregate aggregate;
    private final Plan.Scan scan;
    private final Table table;

    private record Route(List<Share> shares, double cost) {
        Route and(Route other) {
            return new Route(Stream.concat(shares.stream(), other.shares.stream()).toList(), cost + other.cost);
        }
    }

    private Routing(Plan.Aggregate aggregate, Plan.Scan scan, Table table) {
        this.aggregate = aggregate;
        this.scan = scan;
        this.table = table;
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
        List<RollupVersion> views = snapshot.state().views().keySet().stream().sorted()
                .flatMap(view -> catalog.rollup(view).stream())
                .toList();
        return routing.cheapest(views, TimeRanges.of(scan), true)
                .map(route -> Merging.of(routing.aggregate, route.shares()));
    }

    /** @param nests whether a view's ragged ends may in turn come from a finer view */
    private Optional<Route> cheapest(List<RollupVersion> views, List<Interval> times, boolean nests) {
        return views.stream()
                .flatMap(view -> through(view, times, nests ? finerThan(view, views) : List.of()).stream())
                .min(Comparator.comparingDouble(Route::cost))
                .filter(route -> route.cost() < Math.max(rowsIn(table, times), FEW_ROWS));
    }

    private static List<RollupVersion> finerThan(RollupVersion coarse, List<RollupVersion> views) {
        long bucket = coarse.plan().layout().grain().averageMillis();
        return views.stream().filter(view -> view.plan().layout().grain().averageMillis() < bucket).toList();
    }

    private Optional<Route> through(RollupVersion view, List<Interval> wanted, List<RollupVersion> finer) {
        if (view.failure() != null || !(view.plan().grouping().input() instanceof Plan.Scan own)) {
            return Optional.empty();
        }
        List<Interval> clean = view.cuts().inner(wanted);
        return states(view, own, clean).map(states -> {
            List<Interval> covered = Interval.intersect(clean, TimeRanges.of(own));
            List<Interval> ends = Interval.subtract(wanted, covered);
            Route ragged = rows(table, ends);
            return states.and(rows(view.pending(), covered))
                    .and(ragged.cost() < FEW_ROWS ? ragged : cheapest(finer, ends, false).orElse(ragged));
        });
    }

    /** Empty if the view has not kept enough, or has nothing in this time. */
    private Optional<Route> states(RollupVersion view, Plan.Scan own, List<Interval> clean) {
        UnaryOperator<Expr> move = expression -> expression.replaceColumns(column -> {
            int position = own.fields().indexOf(scan.fields().get(column.index()));
            return new Expr.Column(position < 0 ? own.fields().size() + column.index() : position, column.type());
        });
        List<Expr> terms = new ArrayList<>(TimeRanges.otherTerms(scan));
        terms.replaceAll(move);
        List<Expr> applied = TimeRanges.otherTerms(own);
        if (!terms.containsAll(applied)) {
            return Optional.empty();
        }
        terms.removeAll(applied);
        StateMatch match = new StateMatch(view.plan(), view.cuts(), clean);
        Share stored = match.share(
                view.current().name(),
                aggregate.keys().stream().map(move).toList(),
                aggregate.calls().stream().map(call -> call.replaceExpressions(move)).toList(),
                terms);
        if (stored == null) {
            return Optional.empty();
        }
        double states = rowsIn(view.current(), clean, file -> match.reads(StateLayout.partOf(file)));
        return states == 0 ? Optional.empty() : Optional.of(new Route(List.of(stored), states * STATE_COST));
    }

    /** The raw rows in some time, if there may be any. */
    private Route rows(Table from, List<Interval> times) {
        double rows = rowsIn(from, times);
        if (rows == 0) {
            return new Route(List.of(), 0);
        }
        List<Expr> terms = new ArrayList<>(TimeRanges.otherTerms(scan));
        terms.add(TimeCuts.within(scan.columns().get(scan.fields().indexOf(Field.TIME)), times));
        Plan.Scan read = new Plan.Scan(from.name(), scan.fields(), Functions.and(terms));
        return new Route(List.of(Share.of(read, aggregate)), rows);
    }

    private static double rowsIn(Table table, List<Interval> times) {
        return rowsIn(table, times, _ -> true);
    }

    /** Takes each segment's rows to be evenly spread. It is 0 only where there are none. */
    private static double rowsIn(Table table, List<Interval> times, Predicate<SegmentRef> isRead) {
        SegmentList segments = SegmentList.of(table.segments());
        double rows = 0;
        for (Interval time : times) {
            int next = segments.firstReaching(time.start());
            for (; next < segments.size() && segments.get(next).minTime() < time.end(); next++) {
                SegmentRef segment = segments.get(next);
                long end = segment.maxTime() + 1;
                long shared = Math.min(end, time.end()) - Math.max(segment.minTime(), time.start());
                if (shared > 0 && isRead.test(segment)) {
                    rows += (double) segment.rows() * (double) shared / (double) (end - segment.minTime());
                }
            }
        }
        return rows;
    }
}
