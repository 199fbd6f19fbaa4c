package dev.rowan.planner.nativequery;

import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The values of some dimensions that match a search, with the number of rows that have each. */
final class SearchQuery {
    private static final long DEFAULT_LIMIT = 1000;
    private static final List<String> NAMES = List.of("dimension", "value", "count");

    private final QueryInput input;
    private final @Nullable Plan plan;

    SearchQuery(Clause query, Environment environment) {
        input = NativeQueries.input(query, environment);
        StringOrder order = StringOrder.of(query.get("sort"));
        long limit = query.get("limit").wholeFrom(0, 0);
        Expr start = Expr.of(input.firstTime());
        List<Plan> hits = dimensions(query, input).stream()
                .map(dimension -> hits(input, dimension, query.get("query"), start))
                .toList();
        if (hits.isEmpty()) {
            plan = null;
            return;
        }
        Plan all = new Plan.UnionAll(hits);
        List<Expr> columns = all.columns();
        List<Steps.Ordering> byValue = Stream.of(order.key(columns.get(2)), columns.get(2), columns.get(1))
                .map(key -> Steps.Ordering.of(key, false))
                .toList();
        plan = Steps.firstOfEachBucket(all, columns, byValue, limit == 0 ? DEFAULT_LIMIT : limit, input.timeline());
    }

    private static List<Dimension> dimensions(Clause query, QueryInput input) {
        List<Dimension> dimensions = query.get("searchDimensions").map(spec -> Dimension.of(spec, input.scope()));
        if (dimensions.isEmpty()) {
            Table table = input.source().table();
            for (String name : input.source().visibleNames()) {
                Expr column = input.scope().column(name);
                boolean scalar = column.type().isNumeric() || column.type().druidName().equals("STRING");
                if (scalar && !name.equals(Relation.TIME) && (table == null || !table.metrics().contains(name))) {
                    dimensions.add(Dimension.named(name, column));
                }
            }
        }
        return dimensions;
    }

    /** Gives the bucket, the dimension's name, a value and its count. */
    private static Plan hits(QueryInput input, Dimension dimension, Clause search, Expr start) {
        UnaryOperator<Expr> matches =
                value -> search.isPresent() ? TextSearch.matches(value, search) : Expr.Literal.TRUE;
        List<Expr> keys = new ArrayList<>(input.bucketKey());
        keys.add(dimension.key());
        // Numbers become text once they are grouped. Strings are tested first as well, which a dictionary makes cheap.
        Expr early = dimension.key().type().isNumeric() ? Expr.Literal.TRUE : matches.apply(dimension.key());
        Plan counts = new Plan.Aggregate(Steps.filter(input.rows(), early), keys, List.of(Aggregates.call("count")));
        List<Expr> columns = counts.columns();
        Expr value = Terms.text(columns.get(keys.size() - 1));
        Expr bucket = input.timeline().isOneBucket() ? start : columns.getFirst();
        return new Plan.Project(Steps.filter(counts, matches.apply(value)),
                List.of(bucket, Expr.of(dimension.name()), value, columns.getLast()));
    }

    void write(JsonGenerator json) {
        if (plan != null) {
            BucketLists.write(json, input, plan, NAMES, List.of());
        }
    }
}
