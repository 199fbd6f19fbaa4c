package dev.rowan.planner.nativequery;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The named values of each group: dimensions, then aggregators, then post-aggregators. */
final class Outputs {
    private final Map<String, Expr> stored = new HashMap<>();
    private final Map<String, Expr> finalized = new LinkedHashMap<>();
    private final Set<String> finiteFirst = new HashSet<>();
    private final Map<String, Clause> comparisons = new HashMap<>();
    private final Clause query;
    private final Scope scope;

    Outputs(Clause query, Environment environment) {
        this.query = query;
        this.scope = environment.with(finalized::get);
    }

    void add(String name, Expr value) {
        add(name, value, value);
    }

    void add(Aggregator aggregator, Expr result) {
        Expr value = aggregator.storer().apply(result);
        add(aggregator.name(), value, aggregator.finalizer().apply(value));
        if (aggregator.compare().isPresent()) {
            comparisons.put(aggregator.name(), aggregator.compare());
        }
    }

    private void add(String name, Expr storedValue, Expr finalValue) {
        if (finalized.put(name, finalValue) != null) {
            throw query.invalid("The output name [" + name + "] is used twice");
        }
        stored.put(name, storedValue);
    }

    /** Adds the aggregators, whose results are the last columns given, and then the query's post-aggregators. */
    Outputs addAll(List<Aggregator> aggregators, List<Expr> columns) {
        int first = columns.size() - aggregators.size();
        for (int i = 0; i < aggregators.size(); i++) {
            add(aggregators.get(i), columns.get(first + i));
        }
        addPostAggregators();
        return this;
    }

    /** Adds the bucket under the name that the context gives it, if it gives one. Druid's SQL planner does. */
    void addTimestampField(Expr bucket) {
        String name = query.get("context").get("timestampResultField").text("");
        if (!name.isEmpty() && !finalized.containsKey(name)) {
            add(name, bucket);
        }
    }

    void addPostAggregators() {
        PostAggregators postAggregators = new PostAggregators(this);
        for (Clause spec : query.get("postAggregations").items()) {
            Expr value = postAggregators.lower(spec);
            String name = spec.get("name").text();
            add(name, value, postAggregators.finalized(spec, value));
            if (spec.get("ordering").text("").equalsIgnoreCase("numericFirst")) {
                finiteFirst.add(name);
            }
        }
    }

    /** The finalized values, by name. */
    Scope scope() {
        return scope;
    }

    Expr stored(Clause name) {
        return find(stored, name.text(), name);
    }

    Expr finalized(Clause name) {
        return finalized(name.text(), name);
    }

    Expr finalized(String name, Clause place) {
        return find(finalized, name, place);
    }

    /** How to sort by this output. */
    Steps.Ordering ordering(Clause name, boolean descending) {
        Clause compare = comparisons.get(name.text());
        Steps.Ordering ascending = compare == null
                ? Steps.Ordering.of(sortKey(name), false)
                : Comparators.ordering(compare, stored(name), scope);
        return Steps.Ordering.of(ascending.key(), ascending.descending() != descending);
    }

    private Expr sortKey(Clause name) {
        Expr value = finalized(name);
        if (value.type().kind() == DataType.Kind.SKETCH) {
            return PostAggregators.number(value);
        }
        if (!finiteFirst.contains(name.text())) {
            return value;
        }
        Expr finite = Functions.call("<", Functions.call("abs", value), Expr.of(Double.POSITIVE_INFINITY));
        return Terms.when(finite, value, Expr.nullOf(value.type()));
    }

    List<String> names() {
        return List.copyOf(finalized.keySet());
    }

    /** The timestamp, the sketches that an outer query might merge, and then what the query shows for each name. */
    List<Expr> shownAfter(Expr timestamp) {
        Map<String, Expr> shown = query.get("context").get("finalize").flag(true) ? finalized : stored;
        List<Expr> columns = new ArrayList<>(List.of(timestamp));
        sketchNames().forEach(name -> columns.add(requireNonNull(stored.get(name))));
        finalized.keySet().forEach(name -> columns.add(requireNonNull(shown.get(name))));
        return columns;
    }

    /** A plan of {@link #shownAfter} as the datasource of an outer query. */
    Relation asDataSource(Plan shown, boolean withTime) {
        List<String> names = new ArrayList<>(sketchNames().map(Relation::sketchOf).toList());
        names.addAll(names());
        if (withTime) {
            names.addFirst(Relation.TIME);
            return new Relation(shown, names);
        }
        return new Relation(new Plan.Project(shown, shown.columns().subList(1, names.size() + 1)), names);
    }

    private Stream<String> sketchNames() {
        return stored.entrySet().stream()
                .filter(output -> output.getValue().type().kind() == DataType.Kind.SKETCH)
                .map(Map.Entry::getKey);
    }

    private Expr find(Map<String, Expr> values, String name, Clause place) {
        Expr value = values.get(name);
        if (value == null) {
            throw place.invalid("Unknown field [" + name + "]; the query has " + finalized.keySet());
        }
        return value;
    }
}
