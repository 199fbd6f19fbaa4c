package dev.rowan.connectors.avro;

import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.read.Column;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Gives the decoded values of a field the type that its schema states. */
final class AvroColumns {
    private AvroColumns() {}

    static String logicalName(Schema type) {
        return type.getLogicalType() == null ? "" : type.getLogicalType().getName();
    }

    static FieldValues of(Schema field, @Nullable Object[] values) {
        List<Schema> types = (field.isUnion() ? field.getTypes() : List.of(field))
                .stream().filter(type -> type.getType() != Schema.Type.NULL).toList();
        if (types.size() != 1) {
            return FieldValues.ofBoxed(values);
        }
        String logical = logicalName(types.getFirst());
        if (logical.equals("decimal")) {
            return FieldValues.ofDecimals(Arrays.copyOf(values, values.length, BigDecimal[].class));
        }
        boolean isInstant = logical.equals("date") || logical.contains("timestamp-");
        return switch (types.getFirst().getType()) {
            case BOOLEAN -> typed(DataType.LONG, FieldValues.Meaning.BOOLEAN, values);
            case INT, LONG ->
                    typed(DataType.LONG, isInstant ? FieldValues.Meaning.INSTANT : FieldValues.Meaning.PLAIN, values);
            case FLOAT -> typed(DataType.FLOAT, FieldValues.Meaning.PLAIN, values);
            case DOUBLE -> typed(DataType.DOUBLE, FieldValues.Meaning.PLAIN, values);
            case STRING, ENUM -> FieldValues.ofStrings(row -> (String) values[row], values.length);
            case BYTES, FIXED, RECORD, ARRAY, MAP, UNION, NULL -> FieldValues.ofBoxed(values);
        };
    }

    private static FieldValues typed(DataType type, FieldValues.Meaning meaning, @Nullable Object[] values) {
        VectorBuilder builder = VectorBuilder.of(type, values.length);
        for (Object value : values) {
            builder.add(value instanceof Boolean truth ? Long.valueOf(truth ? 1 : 0) : value);
        }
        return new FieldValues(new Column(type, builder.build()), meaning, null);
    }
}
