package dev.rowan.planner.optimize;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Moves each term of each condition as near to the scans as it can go. Terms that were nearer stay first. */
final class FilterPushdown {
    /** A term that repeats an inlined expression may grow to this many nodes, so that nesting cannot multiply it. */
    private static final int MAX_REPEATING_SIZE = 256;

    private FilterPushdown() {}

    static Plan apply(Plan plan) {
        return push(plan, List.of());
    }

    /** The rows of the plan that meet all the terms. */
    static Plan push(Plan plan, List<Expr> terms) {
        if (anyIsNeverTrue(terms)) {
            return new Plan.Values(plan.types(), List.of());
        }
        return switch (plan) {
            case Plan.Scan scan -> intoScan(scan, terms);
            case Plan.Filter filter -> push(filter.input(), concat(filter.condition().conjuncts(), terms));
            case Plan.Join join -> JoinOrder.withoutCrossProducts(join, terms)
                    .map(FilterPushdown::apply)
                    .orElseGet(() -> JoinConditions.push(join, terms));
            case Plan.UnionAll union -> Plans.replaceInputs(union, input -> push(input, terms));
            case Plan.Project project -> through(plan, terms, _ -> true, project.expressions());
            case Plan.Expand expand -> through(
                    plan, terms, column -> isSameInAll(expand, column), expand.projections().getFirst());
            case Plan.Unnest unnest -> {
                List<Expr> columns = unnest.input().columns();
                yield through(plan, terms, column -> column < columns.size(), columns);
            }
            // Without keys there is a row even for no input, so not even a constant term may pass.
            case Plan.Aggregate aggregate when !aggregate.keys().isEmpty() ->
                    through(plan, terms, column -> isPlainKey(aggregate, column), aggregate.keys());
            case Plan.Window window -> {
                List<Expr> columns = window.input().columns();
                yield through(plan, terms, window.partitionBy()::contains, columns);
            }
            case Plan.Sort sort when sort.limit() == Plan.NO_LIMIT ->
                    Plans.replaceInputs(sort, input -> push(input, terms));
            case Plan.Aggregate _, Plan.Sort _, Plan.Limit _, Plan.Values _, Plan.Input _ ->
                    filter(Plans.replaceInputs(plan, FilterPushdown::apply), terms);
        };
    }

    private static Plan intoScan(Plan.Scan scan, List<Expr> terms) {
        List<Expr> all = concat(scan.filter().conjuncts(), terms);
        if (anyIsNeverTrue(all)) {
            return new Plan.Values(scan.types(), List.of());
        }
        return terms.isEmpty() ? scan : new Plan.Scan(scan.table(), scan.fields(), and(all));
    }

    /**
     * Passes terms below a step with one input.
     *
     * @param passes which of the step's columns a term may read and still pass
     * @param definitions what those columns are, over the input
     */
    private static Plan through(Plan step, List<Expr> terms, IntPredicate passes, List<Expr> definitions) {
        List<Expr> below = new ArrayList<>();
        List<Expr> above = new ArrayList<>();
        for (Expr term : terms) {
            boolean passable =
                    term.columns().stream().allMatch(passes) && !Inlining.nestsTooDeeply(List.of(term), definitions);
            Expr inlined = passable ? Inlining.inline(term, definitions) : null;
            if (inlined == null
                    || (Inlining.repeatsWork(List.of(term), definitions)
                            && Inlining.size(inlined) > MAX_REPEATING_SIZE)) {
                above.add(term);
            } else {
                below.addAll(inlined.conjuncts());
            }
        }
        return filter(Plans.replaceInputs(step, input -> push(input, below)), above);
    }

    private static boolean isSameInAll(Plan.Expand expand, int column) {
        Expr first = expand.projections().getFirst().get(column);
        return expand.projections().stream().allMatch(projection -> projection.get(column).equals(first));
    }

    /** A term on a multi-value key keeps single values, but below the grouping it would keep whole rows. */
    private static boolean isPlainKey(Plan.Aggregate aggregate, int column) {
        return column < aggregate.keys().size() && !aggregate.keys().get(column).type().equals(DataType.MULTI_STRING);
    }

    private static boolean anyIsNeverTrue(List<Expr> terms) {
        for (Expr term : terms) {
            if (isNeverTrue(term)) {
                return true;
            }
        }
        return false;
    }

    static boolean isNeverTrue(Expr term) {
        return term instanceof Expr.Literal literal && (literal.value() == null || literal.equals(Expr.Literal.FALSE));
    }

    static Plan filter(Plan input, List<Expr> terms) {
        return terms.isEmpty() ? input : new Plan.Filter(input, and(terms));
    }

    static Expr and(List<Expr> terms) {
        return terms.size() == 1 ? terms.getFirst() : Functions.and(terms);
    }

    private static List<Expr> concat(List<Expr> first, List<Expr> second) {
        List<Expr> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
