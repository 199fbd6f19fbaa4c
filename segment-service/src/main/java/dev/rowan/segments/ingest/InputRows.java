package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.InputValues;
import dev.rowan.connectors.read.Records;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Some of a batch's records, on their way to being rows of the table.
 *
 * @param origins the row that each had among the records, by which a problem is reported
 */
record InputRows(int[] origins, LongVector times, Map<ColumnRequest, Column> columns) {
    static InputRows of(Records records) {
        return new InputRows(Rows.sequence(0, records.size(), Scratch.HEAP), records.times(), records.columns());
    }

    int size() {
        return origins.length;
    }

    InputRows where(IntPredicate condition) {
        return select(IntStream.range(0, size()).filter(condition).toArray());
    }

    /** The rows at these ascending positions. */
    InputRows select(int[] rows) {
        if (rows.length == size()) {
            return this;
        }
        Map<ColumnRequest, Column> kept = new LinkedHashMap<>();
        columns.forEach((request, column) -> kept.put(request, column.gather(rows, rows.length)));
        return new InputRows(
                Arrays.stream(rows).map(row -> origins[row]).toArray(),
                times.gather(rows, rows.length, Scratch.HEAP),
                kept);
    }

    /**
     * Parts in which each of these columns has one type. Druid types an expression by each row's own values, so that
     * {@code x / 2} is 1 for 3 and 1.75 for 3.5. This gives the same, whichever rows share a batch.
     */
    List<InputRows> splitByType(List<ColumnRequest> requests) {
        List<ColumnRequest> mixed = requests.stream()
                .filter(request -> columns.containsKey(request) && columns.get(request).type().equals(DataType.JSON))
                .toList();
        if (mixed.isEmpty()) {
            return List.of(this);
        }
        List<Vector> vectors =
                mixed.stream().map(request -> Objects.requireNonNull(columns.get(request)).values()).toList();
        Map<List<DataType>, IntArrayList> groups = new LinkedHashMap<>();
        for (int row = 0; row < size(); row++) {
            List<DataType> types = new ArrayList<>(mixed.size());
            for (Vector values : vectors) {
                Object value = values.get(row);
                types.add(value == null ? DataType.JSON : InputValues.typeOf(value));
            }
            groups.computeIfAbsent(types, _ -> new IntArrayList()).add(row);
        }
        List<InputRows> parts = new ArrayList<>();
        groups.forEach((types, rows) -> parts.add(select(rows.toIntArray()).retyped(mixed, types)));
        return parts;
    }

    private InputRows retyped(List<ColumnRequest> requests, List<DataType> types) {
        Map<ColumnRequest, Column> retyped = new LinkedHashMap<>(columns);
        for (int i = 0; i < requests.size(); i++) {
            DataType type = types.get(i);
            retyped.computeIfPresent(requests.get(i), (_, column) -> column.widen(type));
        }
        return new InputRows(origins, times, retyped);
    }
}
