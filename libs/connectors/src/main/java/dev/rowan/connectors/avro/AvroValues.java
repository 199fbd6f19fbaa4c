package dev.rowan.connectors.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.fields.Durations;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.StrictText;
import dev.rowan.contracts.spec.InputFormatSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/** Decodes records into boxed values, and skips the fields that nobody wants. No schema can make it load a class. */
final class AvroValues implements DatumReader<@Nullable Object[]> {
    private static final int MAX_DEPTH = 100;
    /** A null takes no bytes, so the size of a file does not bound them. */
    private static final int MAX_VALUES = 1 << 24;
    private static final int MAX_FIXED_BYTES = 16 << 20;
    private static final long MILLIS_PER_DAY = 86_400_000;

    private final Predicate<String> wanted;
    private final InputFormatSpec.Avro format;
    private Schema schema = Schema.create(Schema.Type.NULL);
    private @Nullable ResolvingDecoder resolver;
    private boolean[] isWanted = {};
    private int valueCount;

    AvroValues(Predicate<String> wanted, InputFormatSpec.Avro format) {
        this.wanted = wanted;
        this.format = format;
    }

    @Override
    public void setSchema(Schema written) {
        try {
            schema = format.schema() == null ? written : new Schema.Parser().parse(format.schema());
            if (format.schema() != null) {
                resolver = DecoderFactory.get().resolvingDecoder(Schema.applyAliases(written, schema), schema, null);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        isWanted = new boolean[schema.getFields().size()];
        schema.getFields().forEach(field -> isWanted[field.pos()] = wanted.test(field.name()));
    }

    List<Schema.Field> fields() {
        return schema.getFields().stream().filter(field -> isWanted[field.pos()]).toList();
    }

    /** The values by their field's position. A decimal that is not nested stays a BigDecimal. */
    @Override
    public @Nullable Object[] read(@Nullable Object @Nullable [] reused, Decoder written) throws IOException {
        Decoder in = resolver == null ? written : resolver.configure(written);
        @Nullable Object[] record = new Object[isWanted.length];
        valueCount = 0;
        for (Schema.Field field : fieldsOf(schema)) {
            if (isWanted[field.pos()] || resolver != null || isNested(field.schema())) {
                record[field.pos()] = value(field.schema(), in, 0);
            } else {
                GenericDatumReader.skip(field.schema(), in);
            }
        }
        if (resolver != null) {
            resolver.drain();
        }
        return record;
    }

    /** The library would skip these with no limit on their depth or length. */
    private static boolean isNested(Schema type) {
        return type.isUnion()
                ? type.getTypes().stream().anyMatch(AvroValues::isNested)
                : type.getType() == Schema.Type.RECORD || type.getType() == Schema.Type.ARRAY
                        || type.getType() == Schema.Type.MAP;
    }

    private List<Schema.Field> fieldsOf(Schema record) throws IOException {
        return resolver == null ? record.getFields() : List.of(resolver.readFieldOrder());
    }

    private @Nullable Object value(Schema type, Decoder in, int depth) throws IOException {
        if (depth > MAX_DEPTH || ++valueCount > MAX_VALUES) {
            throw new IOException("a record is nested more than " + MAX_DEPTH + " deep, or has more than " + MAX_VALUES
                    + " values");
        }
        return switch (type.getType()) {
            case NULL -> {
                in.readNull();
                yield null;
            }
            case BOOLEAN -> in.readBoolean();
            case INT -> whole(type, in.readInt());
            case LONG -> whole(type, in.readLong());
            case FLOAT -> (double) in.readFloat();
            case DOUBLE -> in.readDouble();
            case ENUM -> type.getEnumSymbols().get(in.readEnum());
            case STRING -> text(in);
            case BYTES -> {
                ByteBuffer buffer = in.readBytes(null);
                byte[] bytes = new byte[buffer.remaining()];
                buffer.get(bytes);
                yield binary(type, bytes, depth);
            }
            case FIXED -> {
                if (type.getFixedSize() > MAX_FIXED_BYTES) {
                    throw new IOException("a fixed type has more than " + MAX_FIXED_BYTES + " bytes");
                }
                byte[] bytes = new byte[type.getFixedSize()];
                in.readFixed(bytes);
                yield binary(type, bytes, depth);
            }
            case UNION -> union(type, in, depth);
            case ARRAY -> list(type.getElementType(), in, depth + 1);
            case MAP -> map(type.getValueType(), in, depth + 1);
            case RECORD -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (Schema.Field field : fieldsOf(type)) {
                    members.put(field.name(), value(field.schema(), in, depth + 1));
                }
                yield members;
            }
        };
    }

    private @Nullable Object union(Schema union, Decoder in, int depth) throws IOException {
        Schema member = union.getTypes().get(in.readIndex());
        boolean onlyOptional = union.getTypes().size() <= (union.isNullable() ? 2 : 1);
        Object value = value(member, in, onlyOptional ? depth : depth + 1);
        return format.extractUnionsByType() && !onlyOptional && value != null ? Map.of(member.getName(), value) : value;
    }

    private List<@Nullable Object> list(Schema element, Decoder in, int depth) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
            for (long i = 0; i < count; i++) {
                items.add(value(element, in, depth));
            }
        }
        return items;
    }

    private Map<String, @Nullable Object> map(Schema member, Decoder in, int depth) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
            for (long i = 0; i < count; i++) {
                members.put(text(in), value(member, in, depth));
            }
        }
        return members;
    }

    private static long whole(Schema type, long number) {
        return switch (AvroColumns.logicalName(type)) {
            case "date" -> number * MILLIS_PER_DAY;
            case "timestamp-micros", "local-timestamp-micros" -> Math.floorDiv(number, 1_000L);
            case "timestamp-nanos", "local-timestamp-nanos" -> Math.floorDiv(number, 1_000_000L);
            default -> number;
        };
    }

    private static String text(Decoder in) throws IOException {
        var text = in.readString(null);
        StrictText.check(text.getBytes(), 0, text.getByteLength());
        return text.toString();
    }

    private @Nullable Object binary(Schema type, byte[] bytes, int depth) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        if (type.getLogicalType() instanceof org.apache.avro.LogicalTypes.Decimal decimal) {
            BigDecimal number = new BigDecimal(new BigInteger(bytes), decimal.getScale());
            return depth == 0 ? number : FieldValues.ofDecimals(new BigDecimal[] {number}).boxed(0);
        }
        return switch (AvroColumns.logicalName(type)) {
            case "uuid" -> new UUID(buffer.getLong(), buffer.getLong()).toString();
            case "duration" -> Durations.read(buffer);
            default -> {
                if (!format.binaryAsString()) {
                    yield Base64.getEncoder().encodeToString(bytes);
                }
                StrictText.check(bytes, 0, bytes.length);
                yield new String(bytes, UTF_8);
            }
        };
    }
}
