package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DoubleVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

final class DoubleDecoder extends Decoder {
    private final DataType type;
    private double[] values;
    private byte @Nullable [] nulls;

    DoubleDecoder(ColumnRequest request, DataType type, Cells cells, Problems problems, int expectedRows) {
        super(request, cells, problems);
        this.type = type;
        values = new double[expectedRows];
    }

    @Override
    void decode(int base, int count) {
        if (base + count > values.length) {
            values = Arrays.copyOf(values, capacity(values.length, base + count));
            nulls = nulls == null ? null : Arrays.copyOf(nulls, values.length);
        }
        byte[] bytes = cells.block.bytes;
        boolean isFloat = type.equals(DataType.FLOAT);
        for (int row = 0; row < count; row++) {
            if (cells.kinds[row] == Cells.NULL) {
                setNull(base + row);
                continue;
            }
            double value = Numerals.parseDouble(bytes, cells.starts[row], cells.ends[row]);
            value = isFloat ? (float) value : value;
            if (Double.isFinite(value)) {
                values[base + row] = value;
            } else if (convert(base, row, type) instanceof Double boxed) {
                values[base + row] = boxed;
            } else {
                setNull(base + row);
            }
        }
    }

    private void setNull(int row) {
        if (nulls == null) {
            nulls = new byte[values.length];
        }
        nulls[row] = 1;
    }

    @Override
    Column finish(int size) {
        return new Column(type, new DoubleVector(values, nulls, size));
    }
}
