package dev.rowan.engine.operator.window;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Window functions as SQL defines them, a row at a time, for one partition that is in order. */
record NaiveWindow(List<List<Object>> rows, List<SortKey> orderBy) {
    Object value(WindowCall call, int row) {
        return switch (call) {
            case WindowCall.Aggregated aggregated -> aggregate(aggregated.call(), frame(aggregated.frame(), row));
            case WindowCall.Positional positional -> positional(positional, row);
        };
    }

    private Object positional(WindowCall.Positional call, int row) {
        Comparator<List<Object>> order = TestRows.order(orderBy);
        List<List<Object>> before = rows.stream().filter(other -> order.compare(other, rows.get(row)) < 0).toList();
        long after = rows.stream().filter(other -> order.compare(other, rows.get(row)) > 0).count();
        return switch (call.kind()) {
            case ROW_NUMBER -> row + 1L;
            case RANK -> before.size() + 1L;
            case DENSE_RANK -> {
                Set<List<Object>> distinct = new TreeSet<>(order);
                distinct.addAll(before);
                yield distinct.size() + 1L;
            }
            case PERCENT_RANK -> rows.size() == 1 ? 0.0 : before.size() / (rows.size() - 1.0);
            case CUME_DIST -> (rows.size() - after) / (double) rows.size();
            case NTILE -> {
                long tiles = (Long) evaluate(call.arguments().getFirst(), rows.get(row));
                yield LongStream.range(0, rows.size()).map(place -> place % tiles + 1).sorted().toArray()[row];
            }
            case LAG -> neighbour(call, row, rows.subList(0, row).reversed());
            case LEAD -> neighbour(call, row, rows.subList(row + 1, rows.size()));
            case FIRST_VALUE -> nth(call, frame(call.frame(), row), 1, null);
            case LAST_VALUE -> nth(call, frame(call.frame(), row).reversed(), 1, null);
            case NTH_VALUE -> nth(call, frame(call.frame(), row), (Long) evaluate(call.arguments().get(1), null), null);
        };
    }

    private Object neighbour(WindowCall.Positional call, int row, List<List<Object>> others) {
        List<Expr> arguments = call.arguments();
        long offset = arguments.size() > 1 ? (Long) evaluate(arguments.get(1), null) : 1;
        Object fallback = arguments.size() > 2 ? evaluate(arguments.get(2), rows.get(row)) : null;
        return offset == 0 ? evaluate(arguments.getFirst(), rows.get(row)) : nth(call, others, offset, fallback);
    }

    private static Object nth(WindowCall.Positional call, List<List<Object>> rows, long ordinal, Object fallback) {
        List<Object> values = rows.stream()
                .map(row -> evaluate(call.arguments().getFirst(), row))
                .filter(value -> value != null || !call.ignoreNulls())
                .toList();
        return ordinal <= values.size() ? values.get((int) ordinal - 1) : fallback;
    }

    private static Object evaluate(Expr expression, List<Object> row) {
        return expression instanceof Expr.Column column ? row.get(column.index()) : ((Expr.Literal) expression).value();
    }

    private List<List<Object>> frame(WindowCall.Frame frame, int row) {
        return IntStream.range(0, rows.size())
                .filter(other -> compare(other, row, frame.byRows(), frame.start()) >= 0)
                .filter(other -> compare(other, row, frame.byRows(), frame.end()) <= 0)
                .mapToObj(rows::get)
                .toList();
    }

    /** Where another row lies, seen from the place at an offset from this one. */
    private int compare(int other, int row, boolean byRows, double offset) {
        if (byRows || Double.isInfinite(offset)) {
            return Double.compare(other, row + offset);
        }
        List<Object> shifted = new ArrayList<>(rows.get(row));
        if (offset != 0 && shifted.get(orderBy.getFirst().column()) instanceof Number key) {
            SortKey only = orderBy.getFirst();
            shifted.set(only.column(), key.doubleValue() + (only.descending() ? -offset : offset));
        }
        return TestRows.order(orderBy).compare(rows.get(other), shifted);
    }

    private static Object aggregate(AggregateCall call, List<List<Object>> frame) {
        Stream<List<Object>> arguments = frame.stream()
                .filter(row -> Long.valueOf(1).equals(evaluate(call.filter(), row)))
                .map(row -> call.arguments().stream().map(argument -> evaluate(argument, row)).toList());
        List<List<Object>> counted = (call.distinct() ? arguments.distinct() : arguments).toList();
        Accumulator accumulator = Aggregates.newAccumulator(call);
        accumulator.grow(1);
        if (!counted.isEmpty()) {
            accumulator.add(0, TestRows.batch(Expr.typesOf(call.arguments()), counted));
        }
        return accumulator.finish(0, 1, Scratch.HEAP).get(0);
    }
}
