package dev.rowan.planner.optimize;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.IntStream;

/** Reorders a chain of inner joins, such as a list of tables, so that each joins one that an equality links it to. */
final class JoinOrder {
    private final List<Plan> sources = new ArrayList<>();
    /** Where each source's columns start, and lastly the whole width. */
    private final List<Integer> starts = new ArrayList<>(List.of(0));
    private final List<Expr> terms = new ArrayList<>();

    private JoinOrder() {}

    /** The rows of the join that meet the terms, or nothing if the order that it has is as good. */
    static Optional<Plan> withoutCrossProducts(Plan.Join join, List<Expr> termsAbove) {
        if (!isUnkeyed(join) || !isUnkeyed(join.left())) {
            return Optional.empty();
        }
        JoinOrder chain = new JoinOrder();
        chain.add(join);
        chain.terms.addAll(termsAbove);
        List<Integer> order = chain.linkedOrder();
        boolean unchanged = IntStream.range(0, order.size()).allMatch(place -> order.get(place) == place);
        return unchanged ? Optional.empty() : Optional.of(chain.joinedIn(order));
    }

    private static boolean isUnkeyed(Plan plan) {
        return plan instanceof Plan.Join join && join.kind() == Plan.JoinKind.INNER && join.keys().isEmpty();
    }

    private void add(Plan plan) {
        Plan source = plan;
        if (plan instanceof Plan.Join join && isUnkeyed(join)) {
            add(join.left());
            terms.addAll(join.condition().conjuncts());
            source = join.right();
        }
        sources.add(source);
        starts.add(starts.getLast() + source.types().size());
    }

    private List<Integer> linkedOrder() {
        List<List<Integer>> links = new ArrayList<>();
        for (Expr term : terms) {
            if (term instanceof Expr.Call call && call.function().equals("==")) {
                BitSet read = term.columns();
                links.add(IntStream.range(0, sources.size())
                        .filter(source -> !read.get(starts.get(source), starts.get(source + 1)).isEmpty())
                        .boxed()
                        .toList());
            }
        }
        Set<Integer> order = new LinkedHashSet<>();
        SequencedSet<Integer> left = new LinkedHashSet<>(IntStream.range(0, sources.size()).boxed().toList());
        while (!left.isEmpty()) {
            Integer next = left.stream()
                    .filter(source -> links.stream().anyMatch(link -> joins(link, source, order)))
                    .findFirst()
                    .orElse(left.getFirst());
            left.remove(next);
            order.add(next);
        }
        return List.copyOf(order);
    }

    private static boolean joins(List<Integer> link, int source, Set<Integer> joined) {
        return link.size() > 1
                && link.contains(source)
                && link.stream().allMatch(other -> other == source || joined.contains(other));
    }

    private Plan joinedIn(List<Integer> order) {
        Expr[] moved = new Expr[starts.getLast()];
        int width = 0;
        for (int source : order) {
            int column = starts.get(source);
            for (DataType type : sources.get(source).types()) {
                moved[column++] = new Expr.Column(width++, type);
            }
        }
        Plan product = order.stream()
                .map(sources::get)
                .reduce((left, right) -> new Plan.Join(Plan.JoinKind.INNER, left, right, List.of(), Expr.Literal.TRUE))
                .orElseThrow();
        return new Plan.Project(FilterPushdown.filter(product, Inlining.inline(terms, List.of(moved))), List.of(moved));
    }
}
