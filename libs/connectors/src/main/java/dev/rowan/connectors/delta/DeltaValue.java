package dev.rowan.connectors.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Base64;

/** A partition's or a filter's value, read from text: as Kernel wants it, and as a data file would give it. */
record DeltaValue(Literal literal, FieldValues field) {
    private static final int MAX_DECIMAL_DIGITS = 100;

    static DeltaValue parse(StructField column, String text) {
        try {
            return switch (column.getDataType()) {
                case StringType _ -> plain(Literal.ofString(text), DataType.STRING, text);
                case BinaryType _ -> plain(Literal.ofBinary(text.getBytes(UTF_8)), DataType.STRING,
                        Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
                case BooleanType _ -> truth(text);
                case ByteType _ -> whole(Literal.ofByte(Byte.parseByte(text)));
                case ShortType _ -> whole(Literal.ofShort(Short.parseShort(text)));
                case IntegerType _ -> whole(Literal.ofInt(Integer.parseInt(text)));
                case LongType _ -> whole(Literal.ofLong(Long.parseLong(text)));
                case FloatType _ ->
                        plain(Literal.ofFloat(Float.parseFloat(text)), DataType.FLOAT, (double) Float.parseFloat(text));
                case DoubleType _ ->
                        plain(Literal.ofDouble(Double.parseDouble(text)), DataType.DOUBLE, Double.parseDouble(text));
                case DecimalType type -> decimal(new BigDecimal(text), type);
                case DateType _ -> instant(Literal.ofDate(Math.toIntExact(LocalDate.parse(text).toEpochDay())), text);
                case TimestampType _ -> instant(Literal.ofTimestamp(micros(text)), text);
                case TimestampNTZType _ -> instant(Literal.ofTimestampNtz(micros(text)), text);
                default -> throw new IllegalArgumentException("The type has no text form");
            };
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException _) {
            throw RowanException.invalid("[%s] is not a value of the Delta column [%s], whose type is %s",
                    Problems.shown(text), column.getName(), column.getDataType());
        }
    }

    /** The form that a {@link RowFilter.Comparison} takes. */
    Object comparable() {
        Object value = requireNonNull(field.values().get(0));
        if (field.exact() != null) {
            return field.exact().apply(0);
        }
        return value instanceof Long whole ? BigDecimal.valueOf(whole) : value;
    }

    private static DeltaValue plain(Literal literal, DataType type, Object value) {
        return new DeltaValue(literal, FieldValues.of(type, FieldValues.Meaning.PLAIN, value));
    }

    private static DeltaValue whole(Literal literal) {
        return plain(literal, DataType.LONG, ((Number) literal.getValue()).longValue());
    }

    private static DeltaValue truth(String text) {
        boolean truth = Boolean.parseBoolean(text);
        if (!truth && !text.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException("Neither true nor false");
        }
        return new DeltaValue(
                Literal.ofBoolean(truth), FieldValues.of(DataType.LONG, FieldValues.Meaning.BOOLEAN, truth ? 1L : 0L));
    }

    private static DeltaValue decimal(BigDecimal number, DecimalType type) {
        if (Math.abs((long) number.scale()) > MAX_DECIMAL_DIGITS) {
            throw new ArithmeticException("Too many digits to scale");
        }
        BigDecimal scaled = number.setScale(type.getScale(), RoundingMode.UNNECESSARY);
        return new DeltaValue(Literal.ofDecimal(scaled, type.getPrecision(), type.getScale()),
                FieldValues.ofDecimals(new BigDecimal[] {scaled}));
    }

    private static DeltaValue instant(Literal literal, String text) {
        long micros = micros(text);
        FieldValues millis = FieldValues.of(DataType.LONG, FieldValues.Meaning.INSTANT, Math.floorDiv(micros, 1000));
        return new DeltaValue(
                literal, new FieldValues(millis.column(), millis.meaning(), _ -> BigDecimal.valueOf(micros, 3)));
    }

    /** A time that names no offset is in UTC. */
    private static long micros(String text) {
        String iso = text.contains(":") ? text.replace(' ', 'T') : text + "T00:00";
        TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(iso);
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.from(time));
    }
}
