package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import java.util.Arrays;

final class LongDecoder extends Decoder {
    private final NullMask nulls = new NullMask();
    private long[] values;

    LongDecoder(ColumnRequest request, Cells cells, Problems problems, int expectedRows) {
        super(request, cells, problems);
        values = new long[expectedRows];
    }

    @Override
    void decode(int base, int count) {
        if (base + count > values.length) {
            values = Arrays.copyOf(values, capacity(values.length, base + count));
        }
        byte[] bytes = cells.block.bytes;
        for (int row = 0; row < count; row++) {
            long value = cells.kinds[row] == Cells.NULL
                    ? Numerals.NOT_A_LONG
                    : Numerals.parseLong(bytes, cells.starts[row], cells.ends[row]);
            if (value != Numerals.NOT_A_LONG) {
                values[base + row] = value;
            } else if (cells.kinds[row] != Cells.NULL && convert(base, row, DataType.LONG) instanceof Long boxed) {
                values[base + row] = boxed;
            } else {
                nulls.set(base + row);
            }
        }
    }

    @Override
    Column finish(int size) {
        return new Column(DataType.LONG, new LongVector(values, nulls.build(size), size));
    }
}
