package dev.rowan.connectors.fields;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Consecutive records of a typed file.
 *
 * @param places says where a row is in its file
 */
public record FieldBatch(int size, Map<String, FieldValues> fields, IntFunction<String> places) {
    public FieldBatch where(IntPredicate condition) {
        int[] rows = IntStream.range(0, size).filter(condition).toArray();
        if (rows.length == size) {
            return this;
        }
        Map<String, FieldValues> kept = new LinkedHashMap<>();
        fields.forEach((name, values) -> kept.put(name, values.gather(rows)));
        return new FieldBatch(rows.length, kept, row -> places.apply(rows[row]));
    }
}
