package dev.rowan.planner.sql.calcite;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.tools.RelBuilderFactory;

/** Rewrites subqueries in expressions as joins. */
final class Subqueries {
    private static final RelBuilderFactory BUILDERS = (cluster, schema) ->
            RelFactories.LOGICAL_BUILDER.create(cluster, schema).transform(Converter.LITERAL_MINDED);
    private static final HepProgram REMOVAL = HepProgram.builder()
            .addRuleCollection(Stream.of(
                            CoreRules.FILTER_SUB_QUERY_TO_CORRELATE,
                            CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE,
                            CoreRules.JOIN_SUB_QUERY_TO_CORRELATE)
                    .map(rule -> rule.config.withRelBuilderFactory(BUILDERS).toRule())
                    .toList())
            .build();

    private Subqueries() {}

    static RelNode remove(RelNode root) {
        RelNode joined = root;
        if (anyNode(root, Subqueries::hasSubquery)) {
            HepPlanner planner = new HepPlanner(REMOVAL, null, true, null, RelOptCostImpl.FACTORY);
            planner.setRoot(root);
            joined = planner.findBestExp();
        }
        joined = hideUnnests(joined);
        return anyNode(joined, Correlate.class::isInstance)
                ? RelDecorrelator.decorrelateQuery(joined, BUILDERS.create(joined.getCluster(), null))
                : joined;
    }

    private static boolean hasSubquery(RelNode node) {
        boolean[] found = {false};
        node.accept(new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                found[0] = true;
                return subquery;
            }
        });
        return found[0];
    }

    private static RelNode hideUnnests(RelNode original) {
        RelNode node = LateralUnnest.replacing(original);
        List<RelNode> inputs = node.getInputs().stream().map(Subqueries::hideUnnests).toList();
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    private static boolean anyNode(RelNode node, Predicate<RelNode> test) {
        return test.test(node) || node.getInputs().stream().anyMatch(input -> anyNode(input, test));
    }
}
