package dev.rowan.segments.scan;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Aggregates in the plainest way, with multi-value keys and DISTINCT, which the operators leave to the optimizer. */
final class NaiveAggregation {
    private NaiveAggregation() {}

    /** The plan with each aggregation replaced by its rows. */
    static Plan replaceAll(Plan plan, PlanExecutor executor) {
        Plan replaced = Plans.replaceInputs(plan, input -> replaceAll(input, executor));
        return replaced instanceof Plan.Aggregate aggregate
                ? new Plan.Values(aggregate.types(), rows(aggregate, executor))
                : replaced;
    }

    private static List<List<Object>> rows(Plan.Aggregate aggregate, PlanExecutor executor) {
        List<Expr> read = new ArrayList<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            read.add(call.filter());
            read.add(call.arguments().isEmpty() ? Expr.of(1L) : call.arguments().getFirst());
        }
        int keyCount = aggregate.keys().size();
        Map<List<Object>, List<List<Object>>> groups = new HashMap<>();
        if (keyCount == 0) {
            groups.put(List.of(), new ArrayList<>());
        }
        for (List<Object> row : executor.rows(new Plan.Project(aggregate.input(), read))) {
            singleValued(row.subList(0, keyCount))
                    .forEach(key -> groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(row));
        }
        List<List<Object>> results = new ArrayList<>();
        groups.forEach((key, rows) -> {
            List<Object> result = new ArrayList<>(key);
            for (AggregateCall call : aggregate.calls()) {
                int filter = keyCount + 2 * (result.size() - keyCount);
                Stream<Object> values = rows.stream()
                        .filter(row -> Long.valueOf(1).equals(row.get(filter)))
                        .map(row -> row.get(filter + 1))
                        .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
                        .filter(Objects::nonNull);
                result.add(finish(call.function(), (call.distinct() ? values.distinct() : values).toList()));
            }
            results.add(result);
        });
        return results;
    }

    private static Stream<List<Object>> singleValued(List<Object> key) {
        for (int column = 0; column < key.size(); column++) {
            if (key.get(column) instanceof List<?> values) {
                int at = column;
                return values.stream().flatMap(value -> {
                    List<Object> single = new ArrayList<>(key);
                    single.set(at, value);
                    return singleValued(single);
                });
            }
        }
        return Stream.of(key);
    }

    private static Object finish(String function, List<Object> values) {
        if (function.equals("count")) {
            return (long) values.size();
        }
        if (values.isEmpty()) {
            return null;
        }
        LongSummaryStatistics all = values.stream().mapToLong(value -> (Long) value).summaryStatistics();
        return Map.of("sum", all.getSum(), "avg", all.getAverage(), "min", all.getMin(), "max", all.getMax())
                .get(function);
    }
}
