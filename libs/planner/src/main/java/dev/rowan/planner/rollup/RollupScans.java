package dev.rowan.planner.rollup;

import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.time.Interval;
import dev.rowan.planner.sql.external.ContextKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rewrites a plan to read what rollups have stored: in place of their own groups, and of the rows that they sum up. */
public final class RollupScans {
    /** The context key that turns routing off. */
    public static final String ROUTING = "useRollups";

    private final RollupCatalog catalog;
    private final boolean routes;
    private boolean changed;

    private RollupScans(RollupCatalog catalog, boolean routes) {
        this.catalog = catalog;
        this.routes = routes;
    }

    /**
     * Empty where there is nothing to change.
     *
     * @param plan with its filters pushed into its scans, and its unused columns pruned
     * @param routes whether an aggregation of a table may be answered from the table's views
     */
    public static Optional<Plan> rewrite(Plan plan, RollupCatalog catalog, boolean routes) {
        for (Plan.Scan scan : Plans.find(plan, Plan.Scan.class)) {
            TableSnapshot table = scan.external() ? null : catalog.existing(scan.table()).orElse(null);
            if (table != null
                    && ((routes && !table.state().views().isEmpty()) || RollupVersions.definitionOf(table) != null)) {
                RollupScans scans = new RollupScans(catalog, routes);
                return Optional.of(scans.rewrite(plan)).filter(_ -> scans.changed);
            }
        }
        return Optional.empty();
    }

    public static boolean routes(Map<String, ? extends @Nullable Object> context) {
        return ContextKeys.flag(context, ROUTING, true);
    }

    private Plan rewrite(Plan plan) {
        Optional<Plan> replacement = Optional.empty();
        if (plan instanceof Plan.Scan scan && !scan.external()) {
            replacement = catalog.rollup(scan.table()).map(rollup -> groups(scan, rollup));
        } else if (routes && plan instanceof Plan.Aggregate aggregate && aggregate.step() == Plan.Step.COMPLETE) {
            replacement = Routing.of(aggregate, catalog);
        }
        changed |= replacement.isPresent();
        return replacement.orElseGet(() -> Plans.replaceInputs(plan, this::rewrite));
    }

    /** Merges only the aggregates that the scan's columns need. */
    private static Plan groups(Plan.Scan scan, RollupVersion rollup) {
        if (rollup.failure() != null) {
            throw RowanException.invalid("The rollup [%s] cannot be read, as %s", rollup.name(), rollup.failure());
        }
        RollupPlan plan = rollup.plan();
        List<Expr> keys = plan.grouping().keys();
        List<Expr> grouped = plan.grouping().columns();
        List<AggregateCall> calls = new ArrayList<>();
        UnaryOperator<Expr> move = expression -> expression.replaceColumns(column -> {
            if (column.index() < keys.size()) {
                return grouped.get(column.index());
            }
            AggregateCall call = plan.grouping().calls().get(column.index() - keys.size());
            if (!calls.contains(call)) {
                calls.add(call);
            }
            return new Expr.Column(keys.size() + calls.indexOf(call), column.type());
        });
        Expr having = move.apply(plan.having());
        List<Expr> outputs = scan.fields().stream().map(plan::output).map(move).toList();

        Plan.Aggregate whole = new Plan.Aggregate(plan.grouping().input(), keys, calls);
        List<Share> shares = new ArrayList<>();
        shares.add(new StateMatch(plan, rollup.cuts(), List.of(Interval.ETERNITY)).own(rollup.states().name(), calls));
        if (!rollup.pending().segments().isEmpty()) {
            shares.add(Share.of(plan.rowsOf(rollup.pending().name(), rollup.kept()), whole));
        }
        Plan merged = keys.isEmpty() && calls.isEmpty()
                ? new Plan.Values(List.of(), List.of(List.of()))
                : Merging.of(whole, shares);
        return new Plan.Filter(new Plan.Project(new Plan.Filter(merged, having), outputs), scan.filter());
    }
}
