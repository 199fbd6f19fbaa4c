package dev.rowan.connectors.read;

import dev.rowan.engine.vector.LongVector;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Consecutive input records, column by column. The vectors are on the heap and may be kept. An unreadable record or
 * value has its row too, with nulls in it and an entry in {@code problems}.
 *
 * @param order ascends with the records' place in the input
 * @param columns lacks a column that was discovered or has no declared type, where it has no value
 * @param places says where a row is in the input, for as long as the consumer of these records runs
 */
public record Records(
        long order,
        LongVector times,
        Map<ColumnRequest, Column> columns,
        Problems problems,
        IntFunction<String> places) {
    public int size() {
        return times.size();
    }
}
