package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lowers the join datasource. Its condition may be any expression; equalities between the sides become hash keys. */
final class Joins {
    private Joins() {}

    static Relation lower(Clause join, Environment environment) {
        Relation left = DataSources.filter(
                DataSources.lower(join.get("left"), environment), join.get("leftFilter"), environment);
        Relation right = DataSources.lower(join.get("right"), environment);
        String prefix = join.get("rightPrefix").text();
        if (Relation.TIME.startsWith(prefix)) {
            throw join.get("rightPrefix").invalid("It must not be empty, or the start of [__time]");
        }
        Plan.JoinKind kind =
                Plan.JoinKind.valueOf(join.get("joinType").required().oneOf("INNER", "LEFT", "RIGHT", "FULL"));
        List<String> names = new ArrayList<>(left.names());
        right.names().forEach(name -> names.add(prefix + name));
        Plan pairs = new Plan.Join(kind, left.plan(), right.plan(), List.of(), Expr.Literal.TRUE);
        Expr condition = join.get("condition").expression(environment.scopeOf(new Relation(pairs, names)));

        List<Plan.JoinKey> keys = new ArrayList<>();
        List<Expr> others = new ArrayList<>();
        for (Expr term : Functions.condition(condition).conjuncts()) {
            asKey(term, left.names().size()).ifPresentOrElse(keys::add, () -> others.add(term));
        }
        return new Relation(new Plan.Join(kind, left.plan(), right.plan(), keys, Functions.and(others)), names);
    }

    private static Optional<Plan.JoinKey> asKey(Expr term, int leftWidth) {
        if (!(term instanceof Expr.Call(String function, List<Expr> sides, _))
                || !(function.equals("==") || function.equals("notdistinctfrom"))) {
            return Optional.empty();
        }
        boolean leftFirst = sides.getFirst().columns().length() <= leftWidth;
        Expr left = leftFirst ? sides.getFirst() : sides.getLast();
        Expr right = leftFirst ? sides.getLast() : sides.getFirst();
        if (left.columns().length() > leftWidth
                || right.columns().nextSetBit(0) < leftWidth
                || !left.type().equals(right.type())) {
            return Optional.empty();
        }
        Expr onRight = right.replaceColumns(column -> new Expr.Column(column.index() - leftWidth, column.type()));
        return Optional.of(new Plan.JoinKey(left, onRight, function.equals("notdistinctfrom")));
    }
}
