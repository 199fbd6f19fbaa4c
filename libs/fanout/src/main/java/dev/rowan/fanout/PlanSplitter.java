package dev.rowan.fanout;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Cuts a plan into fragments, each of which gives the same rows over any division of one table's segments, and a
 * remainder that reads the fragments' results as inputs.
 */
final class PlanSplitter {
    private final Inputs inputs;

    /** Gives names to the rows that cross between nodes. */
    interface Inputs {
        /** The input that stands for the fragment's rows from all nodes. */
        Plan.Input gather(Plan fragment);

        /** The input that stands for a whole plan's rows, if one node has all that it reads and so can run it alone. */
        Optional<Plan.Input> delegate(Plan whole);

        /** Runs a remainder now, and gives the input that any fragment may read it as, unless it is too large. */
        Optional<Plan.Input> broadcast(Plan remainder);
    }

    /** Some of a plan's rows. The plan is the union of its branches. */
    private record Branch(Plan plan, boolean onNodes) {}

    PlanSplitter(Inputs inputs) {
        this.inputs = inputs;
    }

    Plan remainder(Plan plan) {
        return gather(split(plan));
    }

    private List<Branch> split(Plan plan) {
        return switch (plan) {
            case Plan.Scan _ -> List.of(new Branch(plan, true));
            case Plan.UnionAll union -> union.inputs().stream().flatMap(input -> split(input).stream()).toList();
            case Plan.Filter _, Plan.Project _, Plan.Expand _, Plan.Unnest _ ->
                    each(split(Plans.inputs(plan).getFirst()), input -> Plans.replaceInputs(plan, _ -> input));
            case Plan.Aggregate aggregate when aggregate.step() != Plan.Step.FINAL -> inTwoSteps(
                    aggregate,
                    rows -> TwoStepAggregation.partial(aggregate, rows),
                    states -> TwoStepAggregation.merge(aggregate, states));
            case Plan.Sort sort when sort.limit() != Plan.NO_LIMIT -> {
                UnaryOperator<Plan> top = rows -> new Plan.Sort(rows, sort.keys(), sort.limit());
                // The groups that miss the top then never cross the network.
                Optional<Plan.Input> delegated =
                        Plans.find(sort, Plan.Aggregate.class).isEmpty() ? Optional.empty() : inputs.delegate(sort);
                yield delegated.isPresent() ? here(delegated.get()) : inTwoSteps(sort, top, top);
            }
            case Plan.Limit limit -> inTwoSteps(
                    limit,
                    rows -> new Plan.Limit(rows, 0, Plans.rowsRead(limit)),
                    rows -> new Plan.Limit(rows, limit.offset(), limit.limit()));
            case Plan.Join join -> splitJoin(join);
            case Plan.Aggregate _, Plan.Sort _, Plan.Window _, Plan.Values _, Plan.Input _ ->
                    here(Plans.replaceInputs(plan, this::remainder));
        };
    }

    private List<Branch> inTwoSteps(Plan step, UnaryOperator<Plan> first, UnaryOperator<Plan> second) {
        List<Branch> branches = split(Plans.inputs(step).getFirst());
        if (anyOnNodes(branches)) {
            return here(second.apply(gather(each(branches, first))));
        }
        return here(Plans.replaceInputs(step, _ -> gather(branches)));
    }

    private List<Branch> splitJoin(Plan.Join join) {
        List<Branch> left = split(join.left());
        Plan right = remainder(join.right());
        // No node alone can tell that a right row has no match.
        boolean keepsRightRows = join.kind() == Plan.JoinKind.RIGHT || join.kind() == Plan.JoinKind.FULL;
        Optional<Plan.Input> sent = anyOnNodes(left) && !keepsRightRows ? inputs.broadcast(right) : Optional.empty();
        if (sent.isPresent()) {
            return each(left, rows -> new Plan.Join(join.kind(), rows, sent.get(), join.keys(), join.condition()));
        }
        return here(new Plan.Join(join.kind(), gather(left), right, join.keys(), join.condition()));
    }

    private List<Branch> each(List<Branch> branches, UnaryOperator<Plan> step) {
        if (!anyOnNodes(branches)) {
            return here(step.apply(gather(branches)));
        }
        return branches.stream().map(branch -> new Branch(step.apply(branch.plan()), branch.onNodes())).toList();
    }

    private Plan gather(List<Branch> branches) {
        List<Plan> plans = new ArrayList<>();
        for (Branch branch : branches) {
            plans.add(branch.onNodes() ? inputs.gather(branch.plan()) : branch.plan());
        }
        return plans.size() == 1 ? plans.getFirst() : new Plan.UnionAll(plans);
    }

    private static boolean anyOnNodes(List<Branch> branches) {
        return branches.stream().anyMatch(Branch::onNodes);
    }

    private static List<Branch> here(Plan plan) {
        return List.of(new Branch(plan, false));
    }
}
