package dev.rowan.segments.rewrite;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.segments.sink.RowBatch;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stored fields in the order that a sink wants them.
 *
 * @param keyCount how many come before the metrics: the time, and then the dimensions
 */
record StoredLayout(List<Field> fields, int keyCount) {
    static StoredLayout of(SegmentSchema schema) {
        Map<Boolean, List<Field>> isMetric = schema.fields().stream().collect(Collectors.partitioningBy(field ->
                field.hidden()
                        || field.type().kind() == DataType.Kind.SKETCH
                        || schema.aggregators().containsKey(field.name())));
        List<Field> keys = isMetric.getOrDefault(false, List.of());
        return new StoredLayout(
                Stream.concat(keys.stream(), isMetric.getOrDefault(true, List.of()).stream()).toList(), keys.size());
    }

    RowBatch of(Batch rows) {
        return new RowBatch(fields, keyCount, rows);
    }
}
