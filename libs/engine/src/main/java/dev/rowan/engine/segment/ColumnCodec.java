package dev.rowan.engine.segment;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Chooses the stored form of each type. */
final class ColumnCodec {
    private ColumnCodec() {}

    /** Returns what an index on the column would be built from, where it can have one. */
    static BitmapIndexBuilder.@Nullable Source write(SectionWriter out, DataType type, Vector values) {
        return switch (type.kind()) {
            case LONG -> LongColumn.write(out, (LongVector) values);
            case STRING -> StringColumn.write(out, (StringVector) values);
            case MULTI_STRING, ARRAY -> ArrayColumn.write(out, type, (ArrayVector) values);
            case FLOAT, DOUBLE -> {
                DoubleColumn.write(out, (DoubleVector) values, type.equals(DataType.FLOAT));
                yield null;
            }
            case JSON, SKETCH -> {
                ObjectColumn.write(out, values, type.equals(DataType.JSON));
                yield null;
            }
        };
    }

    static StoredColumn read(SectionReader in, DataType type) {
        return switch (type.kind()) {
            case LONG -> new LongColumn(new NullBits(in), new PackedLongs(in));
            case STRING -> StringColumn.read(in);
            case MULTI_STRING, ARRAY ->
                    new ArrayColumn(new NullBits(in), new PackedLongs(in), read(in, type.elementOrSelf()));
            case FLOAT, DOUBLE -> DoubleColumn.read(in, type.equals(DataType.FLOAT));
            case JSON, SKETCH -> ObjectColumn.read(in, type.equals(DataType.JSON));
        };
    }
}
