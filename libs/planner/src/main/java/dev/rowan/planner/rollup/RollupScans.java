package dev.rowan.planner.rollup;

import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.planner.sql.external.ContextKeys;
import java.util.Map;
import java.util.Optional;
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
                    && ((routes && !table.state().views().isEmpty()) || RollupDefinition.isRollup(table))) {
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
        if (plan instanceof Plan.Aggregate aggregate && aggregate.step() == Plan.Step.COMPLETE) {
            replacement = reading(aggregate.input())
                    .map(reading -> Plans.replaceInputs(aggregate, _ -> reading.inputOf(aggregate)))
                    .or(() -> routes ? Routing.of(aggregate, catalog) : Optional.empty());
        }
        replacement = replacement.or(() -> reading(plan).map(GroupReading::groups));
        changed |= replacement.isPresent();
        return replacement.orElseGet(() -> Plans.replaceInputs(plan, this::rewrite));
    }

    private Optional<GroupReading> reading(Plan plan) {
        return plan instanceof Plan.Scan scan && !scan.external()
                ? catalog.rollup(scan.table()).map(rollup -> new GroupReading(scan, rollup))
                : Optional.empty();
    }
}
