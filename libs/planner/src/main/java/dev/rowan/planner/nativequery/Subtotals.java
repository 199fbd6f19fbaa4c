package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The sets of dimensions that a groupBy's {@code subtotalsSpec} asks for. They are all computed in one pass. */
final class Subtotals {
    private static final int MAX_SETS = 4096;

    private final List<Dimension> dimensions;
    private final List<Set<String>> sets;

    Subtotals(Clause spec, List<Dimension> dimensions) {
        this.dimensions = dimensions;
        if (spec.items().size() > MAX_SETS) {
            throw spec.invalid("It has more than " + MAX_SETS + " subtotals");
        }
        sets = spec.map(set -> Set.copyOf(set.map(name -> dimensionName(name, dimensions))));
    }

    boolean isPresent() {
        return !sets.isEmpty();
    }

    /** Gives the bucket key, the dimensions, the set's number if there are subtotals, and then the aggregators. */
    Plan aggregate(Plan rows, List<Expr> bucketKey, List<Aggregator> aggregators) {
        List<Expr> keys = new ArrayList<>(bucketKey);
        if (!isPresent()) {
            dimensions.forEach(dimension -> keys.add(dimension.key()));
            return NativeQueries.aggregate(rows, keys, aggregators);
        }
        List<Expr> inputs = rows.columns();
        List<List<Expr>> projections = new ArrayList<>();
        for (Set<String> set : sets) {
            List<Expr> projection = new ArrayList<>(inputs);
            for (Dimension dimension : dimensions) {
                projection.add(set.contains(dimension.name()) ? dimension.key() : Expr.nullOf(dimension.key().type()));
            }
            projection.add(Expr.of(projections.size()));
            projections.add(projection);
        }
        Plan expanded = new Plan.Expand(rows, projections);
        keys.addAll(expanded.columns().subList(inputs.size(), inputs.size() + dimensions.size() + 1));
        return NativeQueries.aggregate(expanded, keys, aggregators);
    }

    /** The grouping aggregator: a bit for each named dimension, set where the row's subtotal leaves it out. */
    Expr grouping(Clause groupings, Expr setNumber) {
        List<String> names = groupings.atLeast(1).map(name -> dimensionName(name, dimensions));
        if (names.size() >= Long.SIZE) {
            throw groupings.invalid("It has more than " + (Long.SIZE - 1) + " dimensions");
        }
        List<Long> masks = new ArrayList<>();
        for (Set<String> set : sets) {
            long mask = 0;
            for (String name : names) {
                mask = mask << 1 | (set.contains(name) ? 0 : 1);
            }
            masks.add(mask);
        }
        return isPresent() ? Functions.call("array_offset", Terms.list(DataType.LONG, masks), setNumber) : Expr.of(0);
    }

    private static String dimensionName(Clause name, List<Dimension> dimensions) {
        if (dimensions.stream().noneMatch(dimension -> dimension.name().equals(name.text()))) {
            throw name.invalid("[" + name.text() + "] is not the output name of one of the query's dimensions");
        }
        return name.text();
    }
}
