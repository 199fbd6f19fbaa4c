package dev.rowan.engine.testing;

import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Boxed rows, and the batches that hold them. */
public final class TestRows {
    private TestRows() {}

    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    public static Batch batch(List<DataType> types, List<List<Object>> rows) {
        BatchBuilder builder = new BatchBuilder(types);
        rows.forEach(builder::addRow);
        return builder.build();
    }

    public static List<List<Object>> rows(Batch batch) {
        return IntStream.range(0, batch.size()).mapToObj(batch::row).toList();
    }

    /** The plain way to order rows, for fast code to be checked against. */
    public static Comparator<List<Object>> order(List<SortKey> keys) {
        Comparator<List<Object>> order = (_, _) -> 0;
        for (SortKey key : keys) {
            Comparator<Object> ascending = ValueOrder::compare;
            Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
            order = order.thenComparing(
                    row -> row.get(key.column()),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return order;
    }

    /** How often each row occurs, for comparing results that have no order. */
    public static Map<List<Object>, Long> counted(List<List<Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    /** The same rows with a sorted dictionary for strings and exact bounds for whole numbers, as a scan gives them. */
    public static Batch asStored(Batch batch) {
        List<Vector> columns = batch.columns().stream().map(TestRows::asStored).toList();
        return Batch.of(columns, batch.size(), Scratch.HEAP);
    }

    private static Vector asStored(Vector vector) {
        if (vector instanceof LongVector longs) {
            LongSummaryStatistics bounds = Arrays.stream(longs.values(), 0, longs.size()).summaryStatistics();
            return new LongVector(longs.values(), longs.nulls(), longs.size(), bounds.getMin(), bounds.getMax());
        }
        if (!(vector instanceof StringVector strings)) {
            return vector;
        }
        List<String> values = IntStream.range(0, strings.size()).mapToObj(strings::get).toList();
        HeapDictionary entries = new HeapDictionary();
        Map<String, Integer> ids = new HashMap<>();
        values.stream().distinct().sorted(ValueOrder::compare).forEach(value -> ids.put(value, entries.add(value)));
        return new StringVector(values.stream().mapToInt(ids::get).toArray(), new Sorted(entries), values.size());
    }

    private static final class Sorted extends Dictionary {
        private final Dictionary entries;

        Sorted(Dictionary entries) {
            this.entries = entries;
        }

        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public boolean sorted() {
            return true;
        }

        @Override
        public DictionaryPage page(int id) {
            return entries.page(id);
        }

        @Override
        public long bytes() {
            return 0;
        }
    }
}
