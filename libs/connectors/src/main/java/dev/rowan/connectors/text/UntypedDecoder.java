package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.StringVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column whose type is that of its values. Nothing is boxed while they are all numbers or all strings. */
final class UntypedDecoder extends Decoder {
    private static final byte NULL = 0;
    private static final byte WHOLE = 1;
    private static final byte REAL = 2;
    private static final byte TEXT = 4;
    private static final byte BOOLEAN = 8;
    private static final byte OTHER = 16;

    private final TextIds texts;
    private final List<Object> others = new ArrayList<>();
    private byte[] tags;
    /** By the row's tag: a long, a double's bits, a string's id, 0 or 1, or a place in {@link #others}. */
    private long[] values;
    private int seenTags;

    UntypedDecoder(ColumnRequest request, Cells cells, Problems problems, int expectedRows) {
        super(request, cells, problems);
        texts = new TextIds(cells);
        tags = new byte[expectedRows];
        values = new long[expectedRows];
    }

    @Override
    void decode(int base, int count) {
        if (base + count > values.length) {
            values = Arrays.copyOf(values, capacity(values.length, base + count));
            tags = Arrays.copyOf(tags, values.length);
        }
        for (int row = 0; row < count; row++) {
            if (cells.kinds[row] != Cells.NULL && !decodePlain(base, row)) {
                decodeBoxed(base + row, convert(base, row, DataType.JSON));
            }
        }
    }

    private boolean decodePlain(int base, int row) {
        byte[] bytes = cells.block.bytes;
        int start = cells.starts[row];
        int end = cells.ends[row];
        if (cells.kinds[row] == Cells.TOKEN || cells.parsesNumbers) {
            long whole = Numerals.parseLong(bytes, start, end);
            if (whole != Numerals.NOT_A_LONG) {
                set(base + row, WHOLE, whole);
                return true;
            }
            double real = Numerals.parseDouble(bytes, start, end);
            if (Math.abs(real) < Conversions.LONG_LIMIT) {
                set(base + row, REAL, Double.doubleToRawLongBits(real));
                return true;
            }
            return false;
        }
        int id = cells.kinds[row] == Cells.TEXT ? texts.of(bytes, start, end) : TextIds.LIST;
        if (id != TextIds.LIST) {
            set(base + row, TEXT, id);
        }
        return id != TextIds.LIST;
    }

    private void decodeBoxed(int row, @Nullable Object value) {
        switch (value) {
            case null -> { }
            case Long whole -> set(row, WHOLE, whole);
            case Double real -> set(row, REAL, Double.doubleToRawLongBits(real));
            case Boolean truth -> set(row, BOOLEAN, truth ? 1 : 0);
            case String text -> set(row, TEXT, texts.pool.intern(text));
            default -> {
                set(row, OTHER, others.size());
                others.add(value);
            }
        }
    }

    private void set(int row, byte tag, long value) {
        tags[row] = tag;
        values[row] = value;
        seenTags |= tag;
    }

    @Override
    Column finish(int size) {
        if ((seenTags & ~(WHOLE | BOOLEAN)) == 0) {
            return new Column(DataType.LONG, new LongVector(values, nulls(size), size));
        }
        if (seenTags == REAL || (seenTags == (REAL | WHOLE) && !request.exact())) {
            double[] reals = new double[size];
            Arrays.setAll(reals, row -> tags[row] == REAL
                    ? Double.longBitsToDouble(values[row])
                    : (double) values[row]);
            return new Column(DataType.DOUBLE, new DoubleVector(reals, nulls(size), size));
        }
        if (seenTags == TEXT) {
            int[] ids = new int[size];
            Arrays.setAll(ids, row -> (int) values[row]);
            return new Column(DataType.STRING, new StringVector(ids, texts.pool.dictionary(), size));
        }
        @Nullable Object[] boxed = new Object[size];
        for (int row = 0; row < size; row++) {
            boxed[row] = box(row);
        }
        return new Column(DataType.JSON, new ObjectVector(boxed, size)).conform(request, this::refuse);
    }

    private @Nullable Object box(int row) {
        return switch (tags[row]) {
            case WHOLE, BOOLEAN -> values[row];
            case REAL -> Double.longBitsToDouble(values[row]);
            case TEXT -> texts.pool.dictionary().get((int) values[row]);
            case OTHER -> others.get((int) values[row]);
            default -> null;
        };
    }

    private byte @Nullable [] nulls(int size) {
        NullMask nulls = new NullMask();
        for (int row = 0; row < size; row++) {
            if (tags[row] == NULL) {
                nulls.set(row);
            }
        }
        return nulls.build(size);
    }
}
