package dev.rowan.engine.table;

import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One version of a table.
 *
 * @param fields {@code __time} first, then every column of any segment, with the widest type that it has in them
 * @param metrics the names of the fields that a {@code metricsSpec} made; the others are dimensions
 * @param segments in order of {@code minTime}
 */
public record Table(String name, long version, List<Field> fields, Set<String> metrics, List<SegmentRef> segments) {
    public Table {
        fields = List.copyOf(fields);
        metrics = Set.copyOf(metrics);
        segments = SegmentList.of(segments);
    }

    public Optional<Field> field(String fieldName) {
        return fields.stream().filter(field -> field.name().equals(fieldName)).findFirst();
    }
}
