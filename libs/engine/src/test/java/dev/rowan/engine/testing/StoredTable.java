package dev.rowan.engine.testing;

import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Columns of boxed values, with the segment that holds them. */
public record StoredTable(List<Field> fields, List<List<Object>> columns, Segment segment) {
    public static StoredTable write(Path file, List<Field> fields, List<List<Object>> columns) {
        try (SegmentWriter writer = new SegmentWriter(file)) {
            for (int column = 0; column < fields.size(); column++) {
                writer.add(fields.get(column), Vector.of(fields.get(column).type(), columns.get(column)));
            }
            writer.finish();
        }
        return new StoredTable(fields, columns, Segment.open(file));
    }

    /** A time column, and then one column of each of these types. */
    public static StoredTable random(Path file, List<DataType> types, int rows, Random random) {
        List<Field> fields = new ArrayList<>(List.of(Field.TIME));
        List<List<Object>> columns = new ArrayList<>(List.of(RandomColumns.ascendingTimes(rows, random)));
        for (DataType type : types) {
            fields.add(new Field("c" + fields.size(), type));
            columns.add(RandomColumns.of(type, rows, random));
        }
        return write(file, fields, columns);
    }

    public List<Object> row(int row) {
        return columns.stream().map(column -> column.get(row)).toList();
    }
}
