package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.VectorBuilder;

/** Arrays and JSON columns. */
final class BoxedDecoder extends Decoder {
    private final DataType type;
    private final VectorBuilder values;

    BoxedDecoder(ColumnRequest request, DataType type, Cells cells, Problems problems) {
        super(request, cells, problems);
        this.type = type;
        values = VectorBuilder.of(type);
    }

    @Override
    void decode(int base, int count) {
        while (values.size() < base) {
            values.add(null);
        }
        for (int row = 0; row < count; row++) {
            values.add(convert(base, row, type));
        }
    }

    @Override
    Column finish(int size) {
        return new Column(type, values.build());
    }
}
