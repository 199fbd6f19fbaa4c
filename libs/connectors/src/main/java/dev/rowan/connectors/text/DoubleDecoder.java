package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DoubleVector;
import java.util.Arrays;

final class DoubleDecoder extends Decoder {
    private final NullMask nulls = new NullMask();
    private final DataType type;
    private double[] values;

    DoubleDecoder(ColumnRequest request, DataType type, Cells cells, Problems problems, int expectedRows) {
        super(request, cells, problems);
        this.type = type;
        values = new double[expectedRows];
    }

    @Override
    void decode(int base, int count) {
        if (base + count > values.length) {
            values = Arrays.copyOf(values, capacity(values.length, base + count));
        }
        byte[] bytes = cells.block.bytes;
        boolean isFloat = type.equals(DataType.FLOAT);
        for (int row = 0; row < count; row++) {
            if (cells.kinds[row] == Cells.NULL) {
                nulls.set(base + row);
                continue;
            }
            double value = Numerals.parseDouble(bytes, cells.starts[row], cells.ends[row]);
            value = isFloat ? (float) value : value;
            if (Double.isFinite(value)) {
                values[base + row] = value;
            } else if (convert(base, row, type) instanceof Double boxed) {
                values[base + row] = boxed;
            } else {
                nulls.set(base + row);
            }
        }
    }

    @Override
    Column finish(int size) {
        return new Column(type, new DoubleVector(values, nulls.build(size), size));
    }
}
