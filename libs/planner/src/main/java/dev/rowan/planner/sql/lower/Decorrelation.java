package dev.rowan.planner.sql.lower;

import static dev.rowan.planner.sql.lower.Columns.concat;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites a correlated subquery so that it runs once for all outer rows (Neumann and Kemper, "Unnesting Arbitrary
 * Queries"). The domain is the distinct values of the subquery's variables. The rewritten plan has a last column for
 * each variable, and for each row of the domain it has the rows that the subquery would give for those values.
 */
final class Decorrelation {
    private final OuterRow outer;
    private final List<Expr.Variable> variables;
    private final Plan domain;

    Decorrelation(OuterRow outer, Plan outerRows) {
        this.outer = outer;
        this.variables = outer.variables();
        this.domain = new Plan.Aggregate(outerRows, outer.values(), List.of());
    }

    Plan rewrite(Plan plan) {
        if (!isCorrelated(plan)) {
            return new Plan.Join(Plan.JoinKind.INNER, plan, domain, List.of(), Expr.Literal.TRUE);
        }
        return switch (plan) {
            case Plan.Filter filter -> {
                Plan input = withEquatedColumns(filter).orElseGet(() -> rewrite(filter.input()));
                yield new Plan.Filter(input, bind(filter.condition(), input));
            }
            case Plan.Project project -> {
                Plan input = rewrite(project.input());
                yield new Plan.Project(input, extend(project.expressions(), input));
            }
            case Plan.Expand expand -> {
                Plan input = rewrite(expand.input());
                yield new Plan.Expand(input, expand.projections().stream().map(row -> extend(row, input)).toList());
            }
            case Plan.Unnest unnest -> {
                Plan input = rewrite(unnest.input());
                yield domainLast(new Plan.Unnest(input, bind(unnest.list(), input), unnest.keepEmpty()), 1);
            }
            case Plan.Aggregate aggregate -> aggregate(aggregate);
            case Plan.Sort sort -> slice(sort.input(), sort.keys(), 0, sort.limit());
            case Plan.Limit limit when limit.input() instanceof Plan.Sort sort ->
                    slice(sort.input(), sort.keys(), limit.offset(), Math.min(sort.limit(), Plans.rowsRead(limit)));
            case Plan.Limit limit ->
                    slice(limit.input(), List.of(), limit.offset(), Plans.rowsRead(limit));
            case Plan.Window window -> window(window);
            case Plan.Join join -> join(join);
            case Plan.UnionAll union -> new Plan.UnionAll(union.inputs().stream().map(this::rewrite).toList());
            case Plan.Scan _, Plan.Values _, Plan.Input _ -> throw new IllegalStateException("A leaf has no variables");
        };
    }

    /** Join keys between a rewritten plan's last columns and these values of the variables. */
    List<Plan.JoinKey> keys(List<Expr> values, Plan rewritten) {
        List<Plan.JoinKey> keys = new ArrayList<>();
        for (Expr column : domainOf(rewritten)) {
            keys.add(new Plan.JoinKey(values.get(keys.size()), column, true));
        }
        return keys;
    }

    /** Where each variable must equal something of the subquery's own, that can stand for it, and no join is needed. */
    private Optional<Plan> withEquatedColumns(Plan.Filter filter) {
        Map<Expr, Expr> equated = new HashMap<>();
        for (Expr term : filter.condition().conjuncts()) {
            if (term instanceof Expr.Call(String function, List<Expr> sides, DataType _) && function.equals("==")) {
                for (List<Expr> pair : List.of(sides, sides.reversed())) {
                    if (!isCorrelated(pair.getLast()) && pair.getFirst().type().equals(pair.getLast().type())) {
                        equated.put(pair.getFirst(), pair.getLast());
                    }
                }
            }
        }
        if (isCorrelated(filter.input()) || !equated.keySet().containsAll(variables)) {
            return Optional.empty();
        }
        List<Expr> values = variables.stream().map(equated::get).toList();
        return Optional.of(new Plan.Project(filter.input(), concat(filter.input().columns(), values)));
    }

    private Plan aggregate(Plan.Aggregate aggregate) {
        Plan input = rewrite(aggregate.input());
        List<AggregateCall> calls = aggregate.calls().stream()
                .map(call -> call.replaceExpressions(argument -> bind(argument, input)))
                .toList();
        // Equated columns bring values that no outer row has, and those must not cause an error.
        Plan asked = calls.stream().anyMatch(call -> call.function().equals("single_value"))
                ? new Plan.Join(Plan.JoinKind.SEMI, input, domain, keys(domainOf(input), domain), Expr.Literal.TRUE)
                : input;
        Plan grouped = domainLast(new Plan.Aggregate(asked, extend(aggregate.keys(), input), calls), calls.size());
        if (!aggregate.keys().isEmpty()) {
            return grouped;
        }
        // Without keys there is a result even for values that match no row.
        Plan all =
                new Plan.Join(Plan.JoinKind.LEFT, domain, grouped, keys(domain.columns(), grouped), Expr.Literal.TRUE);
        List<Expr> results = new ArrayList<>();
        for (AggregateCall call : calls) {
            Expr result = new Expr.Column(variables.size() + results.size(), call.type());
            results.add(call.function().equals("count") ? Functions.call("coalesce", result, Expr.of(0)) : result);
        }
        return new Plan.Project(all, concat(results, domain.columns()));
    }

    /** The rows after the first {@code from} and up to row {@code to}, for each value of the variables. */
    private Plan slice(Plan rows, List<SortKey> order, long from, long to) {
        Plan input = rewrite(rows);
        if (from == 0 && to == Plan.NO_LIMIT) {
            return input;
        }
        Plan numbered = Columns.numbered(input, domainIndexes(input), order);
        Expr number = numbered.columns().getLast();
        Expr wanted = Functions.and(
                List.of(Functions.call(">", number, Expr.of(from)), Functions.call("<=", number, Expr.of(to))));
        return new Plan.Project(new Plan.Filter(numbered, wanted), input.columns());
    }

    private Plan window(Plan.Window window) {
        Plan input = rewrite(window.input());
        List<WindowCall> calls = window.calls().stream()
                .<WindowCall>map(call -> switch (call) {
                    case WindowCall.Aggregated over -> new WindowCall.Aggregated(
                            over.call().replaceExpressions(argument -> bind(argument, input)), over.frame());
                    case WindowCall.Positional over -> new WindowCall.Positional(
                            over.kind(), bind(over.arguments(), input), over.ignoreNulls(), over.frame(), over.type());
                })
                .toList();
        List<Integer> partitionBy = concat(window.partitionBy(), domainIndexes(input));
        return domainLast(new Plan.Window(input, partitionBy, window.orderBy(), calls), calls.size());
    }

    private Plan join(Plan.Join join) {
        boolean keepsRight = join.kind() == Plan.JoinKind.RIGHT || join.kind() == Plan.JoinKind.FULL;
        boolean both = keepsRight
                || isCorrelated(join.right())
                || join.keys().stream().anyMatch(key -> isCorrelated(key.right()));
        Plan left = rewrite(join.left());
        Plan right = both ? rewrite(join.right()) : join.right();
        List<Plan.JoinKey> keys = new ArrayList<>(both ? keys(domainOf(left), right) : List.of());
        for (Plan.JoinKey key : join.keys()) {
            Expr rightKey = both ? bind(key.right(), right) : key.right();
            keys.add(new Plan.JoinKey(bind(key.left(), left), rightKey, key.nullsMatch()));
        }
        int width = join.left().types().size();
        Expr condition = bind(Columns.shift(join.condition(), width, variables.size()), left);
        Plan joined = new Plan.Join(join.kind(), left, right, keys, condition);
        List<Expr> all = joined.columns();
        int rightStart = width + variables.size();
        List<Expr> output =
                concat(all.subList(0, width), all.subList(rightStart, join.types().size() + variables.size()));
        for (int i = 0; i < variables.size(); i++) {
            Expr value = all.get(width + i);
            output.add(keepsRight ? Functions.call("coalesce", value, domainOf(joined).get(i)) : value);
        }
        return new Plan.Project(joined, output);
    }

    /** Moves the variables' columns behind the given number of columns that follow them. */
    private Plan domainLast(Plan plan, int following) {
        List<Expr> columns = new ArrayList<>(plan.columns());
        Collections.rotate(columns.subList(columns.size() - following - variables.size(), columns.size()), following);
        return new Plan.Project(plan, columns);
    }

    private List<Expr> domainOf(Plan rewritten) {
        List<Expr> columns = rewritten.columns();
        return columns.subList(columns.size() - variables.size(), columns.size());
    }

    private List<Integer> domainIndexes(Plan rewritten) {
        int width = rewritten.types().size();
        return IntStream.range(width - variables.size(), width).boxed().toList();
    }

    private Expr bind(Expr expression, Plan rewritten) {
        return outer.substitute(expression, domainOf(rewritten));
    }

    private List<Expr> bind(List<Expr> expressions, Plan rewritten) {
        List<Expr> values = domainOf(rewritten);
        return expressions.stream().map(expression -> outer.substitute(expression, values)).toList();
    }

    private List<Expr> extend(List<Expr> expressions, Plan rewritten) {
        return concat(bind(expressions, rewritten), domainOf(rewritten));
    }

    private boolean isCorrelated(Plan plan) {
        return expressionsOf(plan).anyMatch(this::isCorrelated)
                || Plans.inputs(plan).stream().anyMatch(this::isCorrelated);
    }

    private boolean isCorrelated(Expr expression) {
        return switch (expression) {
            case Expr.Variable variable -> variables.contains(variable);
            case Expr.Call call -> call.arguments().stream().anyMatch(this::isCorrelated);
            case Expr.Lambda lambda -> isCorrelated(lambda.body());
            case Expr.Column _, Expr.Literal _ -> false;
        };
    }

    private static Stream<Expr> expressionsOf(Plan plan) {
        return switch (plan) {
            case Plan.Filter filter -> Stream.of(filter.condition());
            case Plan.Project project -> project.expressions().stream();
            case Plan.Expand expand -> expand.projections().stream().flatMap(List::stream);
            case Plan.Unnest unnest -> Stream.of(unnest.list());
            case Plan.Aggregate aggregate -> Stream.concat(
                    aggregate.keys().stream(), aggregate.calls().stream().flatMap(Decorrelation::expressionsOf));
            case Plan.Window window -> window.calls().stream().flatMap(call -> switch (call) {
                case WindowCall.Aggregated over -> expressionsOf(over.call());
                case WindowCall.Positional over -> over.arguments().stream();
            });
            case Plan.Join join -> Stream.concat(
                    Stream.of(join.condition()),
                    join.keys().stream().flatMap(key -> Stream.of(key.left(), key.right())));
            case Plan.Scan _, Plan.Values _, Plan.Input _, Plan.Sort _, Plan.Limit _, Plan.UnionAll _ -> Stream.empty();
        };
    }

    private static Stream<Expr> expressionsOf(AggregateCall call) {
        return Stream.concat(call.arguments().stream(), Stream.of(call.filter()));
    }
}
