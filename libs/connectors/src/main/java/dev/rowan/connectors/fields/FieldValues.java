package dev.rowan.connectors.fields;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One field of a batch, in the type that its file gave it.
 *
 * @param exact gives the number at a row that is not null, where the column holds a rounded one
 */
public record FieldValues(Column column, Meaning meaning, @Nullable IntFunction<BigDecimal> exact) {
    /** What a long stands for. */
    public enum Meaning {
        PLAIN,
        BOOLEAN,
        /** Milliseconds since 1970. */
        INSTANT
    }

    public FieldValues(DataType type, Vector values) {
        this(new Column(type, values), Meaning.PLAIN, null);
    }

    public static FieldValues ofBoxed(@Nullable Object[] values) {
        return new FieldValues(DataType.JSON, new ObjectVector(values, values.length));
    }

    public static FieldValues of(DataType type, Meaning meaning, @Nullable Object value) {
        return new FieldValues(new Column(type, Vector.repeat(type, value, 1, Scratch.HEAP)), meaning, null);
    }

    public static FieldValues ofStrings(IntFunction<@Nullable String> values, int size) {
        StringPool pool = new StringPool();
        int[] ids = new int[size];
        Arrays.setAll(ids, row -> pool.intern(values.apply(row)));
        return new FieldValues(DataType.STRING, new StringVector(ids, pool.dictionary(), size));
    }

    /** Longs where all are whole and fit, and otherwise doubles. */
    public static FieldValues ofDecimals(@Nullable BigDecimal[] numbers) {
        boolean whole = Arrays.stream(numbers).allMatch(
                number -> number == null || (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE));
        DataType type = whole ? DataType.LONG : DataType.DOUBLE;
        VectorBuilder values = VectorBuilder.of(type, numbers.length);
        for (BigDecimal number : numbers) {
            values.add(number == null ? null : whole ? (Object) number.longValue() : (Object) number.doubleValue());
        }
        return new FieldValues(
                new Column(type, values.build()), Meaning.PLAIN, whole ? null : row -> requireNonNull(numbers[row]));
    }

    public Vector values() {
        return column.values();
    }

    /** The value as a part of a JSON value. */
    public @Nullable Object boxed(int row) {
        Object value = values().get(row);
        return meaning == Meaning.BOOLEAN && value instanceof Long number ? Boolean.valueOf(number != 0) : value;
    }

    public FieldValues gather(int[] rows) {
        IntFunction<BigDecimal> all = exact;
        return new FieldValues(column.gather(rows, rows.length), meaning, all == null ? null : i -> all.apply(rows[i]));
    }

    /** The first value, that many times. */
    public FieldValues repeat(int count) {
        return gather(new int[count]);
    }

    FieldValues orElse(FieldValues fallback) {
        if (IntStream.range(0, values().size()).noneMatch(row -> values().isNull(row)
                && !fallback.values().isNull(row))) {
            return this;
        }
        @Nullable Object[] filled = new Object[values().size()];
        Arrays.setAll(filled, row -> values().isNull(row) ? fallback.boxed(row) : boxed(row));
        return ofBoxed(filled);
    }

    Column read(ColumnRequest request, Column.Refusals refusals) {
        DataType wanted = request.type();
        boolean wantsText = DataType.STRING.equals(wanted) || DataType.MULTI_STRING.equals(wanted);
        IntFunction<BigDecimal> digits = exact;
        Column source = column;
        if (meaning == Meaning.BOOLEAN && wantsText) {
            source = new Column(DataType.STRING, truthWords((LongVector) values()));
        } else if (meaning == Meaning.BOOLEAN && DataType.JSON.equals(wanted)) {
            source = map(DataType.JSON, this::boxed);
        } else if (meaning == Meaning.PLAIN && digits != null && (wantsText || DataType.LONG.equals(wanted))) {
            source = map(
                    DataType.STRING, row -> (wantsText ? digits.apply(row) : digits.apply(row).stripTrailingZeros())
                    .toPlainString());
        } else if (wantsText && column.type().equals(DataType.FLOAT) && values() instanceof DoubleVector floats) {
            source = map(DataType.STRING, row -> Float.toString((float) floats.values()[row]));
        } else if (DataType.DOUBLE.equals(wanted) && values() instanceof LongVector longs) {
            double[] reals = new double[longs.size()];
            Arrays.setAll(reals, row -> (double) longs.values()[row]);
            source = new Column(DataType.DOUBLE, new DoubleVector(reals, longs.nulls(), longs.size()));
        }
        return source.conform(request, refusals);
    }

    private static StringVector truthWords(LongVector truths) {
        HeapDictionary words = new HeapDictionary();
        int no = words.add("false");
        int yes = words.add("true");
        int[] ids = new int[truths.size()];
        Arrays.setAll(ids, row -> truths.isNull(row) ? Dictionary.NULL_ID : truths.values()[row] == 0 ? no : yes);
        return new StringVector(ids, words, ids.length);
    }

    private Column map(DataType type, IntFunction<@Nullable Object> valueAt) {
        VectorBuilder mapped = VectorBuilder.of(type, values().size());
        for (int row = 0; row < values().size(); row++) {
            mapped.add(values().isNull(row) ? null : valueAt.apply(row));
        }
        return new Column(type, mapped.build());
    }
}
