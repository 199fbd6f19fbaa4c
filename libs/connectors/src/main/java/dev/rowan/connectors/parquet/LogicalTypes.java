package dev.rowan.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.Durations;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.read.Column;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.VectorBuilder;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Gives physical values the meaning that their annotation states, in its present or its legacy form. */
final class LogicalTypes {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int MICRO_DIGITS = 3;
    private static final int NANO_DIGITS = 6;
    /** The last power of ten that a double holds exactly. */
    private static final int MAX_EXACT_SCALE = 22;
    private static final int MAX_SCALE = 1000;
    private static final int DOUBLE_BITS = 53;

    private final SchemaElement element;
    private final LogicalType logical;
    private final @Nullable ConvertedType legacy;
    private final LongVector raw;
    private final long[] values;
    private final Dictionary texts;

    /** @param raw is 0 at a null, and may be overwritten */
    LogicalTypes(SchemaElement element, LongVector raw, Dictionary texts) {
        this.element = element;
        this.raw = raw;
        this.texts = texts;
        logical = logicalOf(element);
        legacy = element.getConverted_type();
        values = raw.values();
    }

    static boolean isText(SchemaElement element, boolean binaryAsString) {
        LogicalType logical = logicalOf(element);
        ConvertedType legacy = element.getConverted_type();
        boolean annotated = logical.isSetSTRING() || logical.isSetENUM() || logical.isSetJSON()
                || legacy == ConvertedType.UTF8 || legacy == ConvertedType.ENUM || legacy == ConvertedType.JSON;
        return (element.getType() == Type.BYTE_ARRAY || element.getType() == Type.FIXED_LEN_BYTE_ARRAY)
                && (annotated || (binaryAsString && !logical.isSet() && legacy == null));
    }

    static LogicalType logicalOf(SchemaElement element) {
        return Objects.requireNonNullElseGet(element.getLogicalType(), LogicalType::new);
    }

    FieldValues read(boolean isText) throws IOException {
        if (isText) {
            int[] ids = new int[raw.size()];
            for (int row = 0; row < ids.length; row++) {
                ids[row] = (int) values[row];
            }
            return new FieldValues(DataType.STRING, new StringVector(ids, texts, ids.length));
        }
        return switch (requireNonNull(element.getType())) {
            case BOOLEAN -> new FieldValues(new Column(DataType.LONG, raw), FieldValues.Meaning.BOOLEAN, null);
            case FLOAT -> reals(DataType.FLOAT, row -> Float.intBitsToFloat((int) values[row]));
            case DOUBLE -> doubles();
            case INT96 -> instants(MICRO_DIGITS);
            case INT32, INT64 -> isDecimal() ? scaled(scale()) : integers();
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> isDecimal() ? binaryDecimals(scale()) : binaries();
        };
    }

    private FieldValues integers() {
        if (logical.isSetDATE() || legacy == ConvertedType.DATE) {
            Arrays.setAll(values, row -> values[row] * MILLIS_PER_DAY);
            return instants(0);
        }
        if (logical.isSetTIMESTAMP()) {
            var unit = requireNonNull(logical.getTIMESTAMP().getUnit());
            return instants(unit.isSetMILLIS() ? 0 : unit.isSetMICROS() ? MICRO_DIGITS : NANO_DIGITS);
        }
        if (legacy == ConvertedType.TIMESTAMP_MILLIS || legacy == ConvertedType.TIMESTAMP_MICROS) {
            return instants(legacy == ConvertedType.TIMESTAMP_MILLIS ? 0 : MICRO_DIGITS);
        }
        boolean unsigned = logical.isSetINTEGER()
                ? !logical.getINTEGER().isIsSigned()
                : legacy == ConvertedType.UINT_32 || legacy == ConvertedType.UINT_64;
        if (unsigned && element.getType() == Type.INT32) {
            Arrays.setAll(values, row -> Integer.toUnsignedLong((int) values[row]));
        } else if (unsigned && Arrays.stream(values, 0, raw.size()).anyMatch(value -> value < 0)) {
            return decimals(row -> new BigDecimal(Long.toUnsignedString(values[row])));
        }
        return new FieldValues(DataType.LONG, raw);
    }

    /** @param digits how many of a value's lie below the millisecond */
    private FieldValues instants(int digits) {
        if (digits == 0) {
            return new FieldValues(new Column(DataType.LONG, raw), FieldValues.Meaning.INSTANT, null);
        }
        long[] millis = new long[raw.size()];
        for (int row = 0; row < millis.length; row++) {
            // Constant divisors become multiplications.
            millis[row] = digits == MICRO_DIGITS
                    ? Math.floorDiv(values[row], 1_000L)
                    : Math.floorDiv(values[row], 1_000_000L);
        }
        return new FieldValues(new Column(DataType.LONG, new LongVector(millis, raw.nulls(), millis.length)),
                FieldValues.Meaning.INSTANT, row -> BigDecimal.valueOf(values[row], digits));
    }

    private boolean isDecimal() {
        return logical.isSetDECIMAL() || legacy == ConvertedType.DECIMAL;
    }

    private int scale() throws IOException {
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
        if (scale < 0 || scale > MAX_SCALE) {
            throw new IOException("a decimal's scale is " + scale + ", not between 0 and " + MAX_SCALE);
        }
        return scale;
    }

    private FieldValues scaled(int scale) {
        if (scale == 0) {
            return new FieldValues(DataType.LONG, raw);
        }
        IntFunction<BigDecimal> exact = row -> BigDecimal.valueOf(values[row], scale);
        double divisor = Math.pow(10, scale);
        // The quotient of two exact doubles is the nearest to the true one.
        FieldValues nearest = reals(DataType.DOUBLE, row -> scale <= MAX_EXACT_SCALE
                && Math.abs(values[row]) >>> DOUBLE_BITS == 0 ? values[row] / divisor : exact.apply(row).doubleValue());
        return new FieldValues(nearest.column(), FieldValues.Meaning.PLAIN, exact);
    }

    private FieldValues binaryDecimals(int scale) {
        long[] unscaled = new long[raw.size()];
        for (int row = 0; row < unscaled.length; row++) {
            int id = (int) values[row];
            DictionaryPage page = texts.page(id);
            long number = page.length(id) == 0 ? 0 : page.bytes()[page.start(id)];
            for (int at = page.start(id) + 1; at < page.end(id); at++) {
                if ((number << Byte.SIZE) >> Byte.SIZE != number) {
                    return decimals(each -> new BigDecimal(new BigInteger(bytes(each)), scale));
                }
                number = number << Byte.SIZE | (page.bytes()[at] & 0xFF);
            }
            unscaled[row] = number;
        }
        System.arraycopy(unscaled, 0, values, 0, unscaled.length);
        return scaled(scale);
    }

    private FieldValues decimals(IntFunction<BigDecimal> numberAt) {
        @Nullable BigDecimal[] numbers = new BigDecimal[raw.size()];
        for (int row = 0; row < numbers.length; row++) {
            numbers[row] = raw.isNull(row) ? null : numberAt.apply(row);
        }
        return FieldValues.ofDecimals(numbers);
    }

    private FieldValues binaries() {
        if (logical.isSetFLOAT16()) {
            return boxed(DataType.FLOAT, bytes -> (double) Float.float16ToFloat(
                    bytes.order(ByteOrder.LITTLE_ENDIAN).getShort()));
        }
        if (logical.isSetUUID()) {
            return boxed(DataType.STRING, bytes -> new UUID(bytes.getLong(), bytes.getLong()).toString());
        }
        if (legacy == ConvertedType.INTERVAL) {
            return boxed(DataType.JSON, Durations::read);
        }
        return boxed(DataType.STRING, bytes -> UTF_8.decode(Base64.getEncoder().encode(bytes)).toString());
    }

    private FieldValues boxed(DataType type, Function<ByteBuffer, Object> conversion) {
        VectorBuilder converted = VectorBuilder.of(type, raw.size());
        for (int row = 0; row < raw.size(); row++) {
            converted.add(raw.isNull(row) ? null : conversion.apply(ByteBuffer.wrap(bytes(row))));
        }
        return new FieldValues(type, converted.build());
    }

    private byte[] bytes(int row) {
        int id = (int) values[row];
        DictionaryPage page = texts.page(id);
        return Arrays.copyOfRange(page.bytes(), page.start(id), page.end(id));
    }

    private FieldValues doubles() {
        double[] reals = new double[raw.size()];
        for (int row = 0; row < reals.length; row++) {
            reals[row] = Double.longBitsToDouble(values[row]);
        }
        return new FieldValues(DataType.DOUBLE, new DoubleVector(reals, raw.nulls(), reals.length));
    }

    private FieldValues reals(DataType type, IntToDoubleFunction realAt) {
        double[] reals = new double[raw.size()];
        for (int row = 0; row < reals.length; row++) {
            reals[row] = realAt.applyAsDouble(row);
        }
        return new FieldValues(type, new DoubleVector(reals, raw.nulls(), reals.length));
    }
}
