package dev.rowan.contracts.catalog;

import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Describes the segments of one version of a table in Druid's terms. */
public final class DruidSegments {
    private final TableSnapshot snapshot;
    private final Map<Interval, Long> chunkSizes;

    public DruidSegments(TableSnapshot snapshot) {
        this.snapshot = snapshot;
        this.chunkSizes = snapshot.table().segments().stream()
                .collect(Collectors.groupingBy(SegmentRef::chunk, Collectors.counting()));
    }

    public Map<String, Object> shardSpec(SegmentRef segment) {
        return shardSpec(
                segment, snapshot.detailsOf(segment).partition(), chunkSizes.getOrDefault(segment.chunk(), 1L));
    }

    /** A range's {@code start} and {@code end} are the least and greatest value of each of its dimensions. */
    public static Map<String, Object> shardSpec(SegmentRef segment, long partition, long partitions) {
        List<ColumnRange> ranges = segment.ranges();
        Map<String, Object> spec = new LinkedHashMap<>();
        spec.put("type", ranges.isEmpty() ? "numbered" : "range");
        if (!ranges.isEmpty()) {
            spec.put("dimensions", ranges.stream().map(range -> range.field().name()).toList());
            spec.put("start", ranges.stream().map(range -> range.hasNulls() ? null : text(range.min())).toList());
            spec.put("end", ranges.stream().map(range -> text(range.max())).toList());
        }
        spec.put("partitionNum", partition);
        spec.put(ranges.isEmpty() ? "partitions" : "numCorePartitions", partitions);
        return spec;
    }

    private static @Nullable String text(@Nullable Object value) {
        return value == null ? null : value.toString();
    }

    public static List<String> columnNames(SegmentSchema schema, boolean metrics) {
        return schema.fields().stream()
                .filter(field -> !field.hidden() && !field.equals(Field.TIME))
                .map(Field::name)
                .filter(name -> schema.aggregators().containsKey(name) == metrics)
                .toList();
    }
}
