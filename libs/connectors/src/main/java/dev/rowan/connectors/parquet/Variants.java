package dev.rowan.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.StrictText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns Parquet's variants into JSON values. A variant is a group of binary {@code metadata}, which holds the keys, a
 * binary {@code value}, and a {@code typed_value} with the parts that the writer moved into columns of their own.
 */
final class Variants {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int MAX_DEPTH = 100;

    private final byte[] metadata;
    /** Offsets may point at one value many times, so a value may have no more parts than bytes. */
    private int partsLeft;

    private Variants(byte[] metadata) {
        this.metadata = metadata;
    }

    /** @param groups as they were assembled, with their binaries in base64 */
    static FieldValues read(FieldValues groups) throws IOException {
        @Nullable Object[] values = new Object[groups.values().size()];
        for (int row = 0; row < values.length; row++) {
            if (groups.boxed(row) instanceof Map<?, ?> group && group.get("metadata") instanceof String metadata) {
                values[row] = new Variants(Base64.getDecoder().decode(metadata)).merge(group);
            }
        }
        return FieldValues.ofBoxed(values);
    }

    private @Nullable Object merge(Map<?, ?> group) throws IOException {
        Object untyped = null;
        if (group.get("value") instanceof String encoded) {
            byte[] bytes = Base64.getDecoder().decode(encoded);
            partsLeft = bytes.length;
            untyped = decode(bytes, 0, 0);
        }
        if (group.get("typed_value") instanceof List<?> items) {
            List<@Nullable Object> list = new ArrayList<>();
            for (Object item : items) {
                list.add(item instanceof Map<?, ?> parts ? merge(parts) : null);
            }
            return list;
        }
        if (group.get("typed_value") instanceof Map<?, ?> members) {
            Map<Object, @Nullable Object> object = new LinkedHashMap<>();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                if (member.getValue() instanceof Map<?, ?> parts
                        && (parts.get("value") != null || parts.get("typed_value") != null)) {
                    object.put(member.getKey(), merge(parts));
                }
            }
            if (untyped instanceof Map<?, ?> rest) {
                object.putAll(rest);
            }
            return object;
        }
        return group.get("typed_value") == null ? untyped : group.get("typed_value");
    }

    private @Nullable Object decode(byte[] bytes, int at, int depth) throws IOException {
        if (depth > MAX_DEPTH || --partsLeft < 0) {
            throw new IOException("a variant is damaged, or nested more than " + MAX_DEPTH + " deep");
        }
        int header = (bytes[at] & 0xFF) >>> 2;
        return switch (bytes[at] & 3) {
            case 0 -> primitive(header, bytes, at + 1);
            case 1 -> text(bytes, at + 1, at + 1 + header);
            default -> container(bytes, at, depth);
        };
    }

    private Object container(byte[] bytes, int at, int depth) throws IOException {
        boolean isObject = (bytes[at] & 3) == 2;
        int header = (bytes[at] & 0xFF) >>> 2;
        int offsetBytes = (header & 3) + 1;
        int idBytes = isObject ? (header >>> 2 & 3) + 1 : 0;
        int countBytes = (header & (isObject ? 0x10 : 0x04)) == 0 ? 1 : Integer.BYTES;
        int count = unsigned(bytes, at + 1, countBytes);
        int ids = at + 1 + countBytes;
        int offsets = ids + count * idBytes;
        int values = offsets + (count + 1) * offsetBytes;
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        List<@Nullable Object> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Object value = decode(bytes, values + unsigned(bytes, offsets + i * offsetBytes, offsetBytes), depth + 1);
            if (isObject) {
                members.put(key(unsigned(bytes, ids + i * idBytes, idBytes)), value);
            } else {
                items.add(value);
            }
        }
        return isObject ? members : items;
    }

    private String key(int id) throws IOException {
        int width = ((metadata[0] & 0xFF) >>> 6) + 1;
        int offsets = 1 + width;
        int texts = offsets + (unsigned(metadata, 1, width) + 1) * width;
        return text(metadata, texts + unsigned(metadata, offsets + id * width, width),
                texts + unsigned(metadata, offsets + (id + 1) * width, width));
    }

    /** The cases are the type ids of the format. */
    private static @Nullable Object primitive(int type, byte[] bytes, int at) throws IOException {
        ByteBuffer value = ByteBuffer.wrap(bytes).position(at).order(ByteOrder.LITTLE_ENDIAN);
        int start = at + Integer.BYTES;
        return switch (type) {
            case 0 -> null;
            case 1, 2 -> type == 1;
            case 3 -> (long) value.get();
            case 4 -> (long) value.getShort();
            case 5 -> (long) value.getInt();
            case 6, 17 -> value.getLong();
            case 7 -> value.getDouble();
            case 8, 9, 10 -> decimal(value, Integer.BYTES << (type - 8));
            case 11 -> value.getInt() * MILLIS_PER_DAY;
            case 12, 13 -> Math.floorDiv(value.getLong(), 1_000L);
            case 14 -> (double) value.getFloat();
            case 15 -> UTF_8.decode(Base64.getEncoder().encode(value.slice(start, value.getInt()))).toString();
            case 16 -> text(bytes, start, start + value.getInt());
            case 18, 19 -> Math.floorDiv(value.getLong(), 1_000_000L);
            case 20 -> new UUID(value.order(ByteOrder.BIG_ENDIAN).getLong(), value.getLong()).toString();
            default -> throw new IOException("a variant holds a value of the unknown type " + type);
        };
    }

    private static @Nullable Object decimal(ByteBuffer value, int width) {
        int scale = value.get();
        byte[] bigEndian = new byte[width];
        for (int i = width - 1; i >= 0; i--) {
            bigEndian[i] = value.get();
        }
        return FieldValues.ofDecimals(new BigDecimal[] {new BigDecimal(new BigInteger(bigEndian), scale)}).boxed(0);
    }

    private static String text(byte[] bytes, int from, int to) throws IOException {
        StrictText.check(bytes, from, to);
        return new String(bytes, from, to - from, UTF_8);
    }

    private static int unsigned(byte[] bytes, int at, int width) {
        int number = 0;
        for (int i = 0; i < width; i++) {
            number |= (bytes[at + i] & 0xFF) << (i * Byte.SIZE);
        }
        return number;
    }
}
