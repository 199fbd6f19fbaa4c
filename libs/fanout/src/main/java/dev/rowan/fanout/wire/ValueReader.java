package dev.rowan.fanout.wire;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.type.DataType;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ValueWriter} wrote. */
final class ValueReader {
    /** Far more than the planners let through, and less than a thread's stack holds. */
    private static final int MAX_DEPTH = 4_000;

    private final ByteBuffer bytes;

    private ValueReader(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes);
    }

    static <T> T decode(byte[] bytes, Class<T> type) {
        ValueReader reader = new ValueReader(bytes);
        try {
            if ((int) reader.number() != WireTypes.FINGERPRINT) {
                throw new RowanException(Category.SERVICE_UNAVAILABLE, "The nodes run versions that do not match");
            }
            Object value = reader.read(0);
            if (!type.isInstance(value) || reader.bytes.hasRemaining()) {
                throw new IllegalArgumentException("Expected one " + type.getSimpleName());
            }
            return type.cast(value);
        } catch (ReflectiveOperationException
                | BufferUnderflowException
                | IllegalArgumentException
                | IndexOutOfBoundsException e) {
            String message = "The message is malformed at byte " + reader.bytes.position();
            throw new RowanException(Category.INVALID_INPUT, message, Map.of(), e);
        }
    }

    private @Nullable Object read(int depth) throws ReflectiveOperationException {
        if (depth > MAX_DEPTH) {
            throw RowanException.invalid("The plan is nested more than %d levels deep", MAX_DEPTH);
        }
        int tag = (int) number();
        return switch (tag) {
            case WireTypes.NULL -> null;
            case WireTypes.FALSE -> false;
            case WireTypes.TRUE -> true;
            case WireTypes.INT -> (int) number();
            case WireTypes.LONG -> {
                long folded = number();
                yield folded >>> 1 ^ -(folded & 1);
            }
            case WireTypes.DOUBLE -> Double.longBitsToDouble(Long.reverseBytes(number()));
            case WireTypes.STRING -> text();
            case WireTypes.DATA_TYPE -> DataType.parse(text());
            case WireTypes.BYTES -> {
                byte[] raw = new byte[length()];
                bytes.get(raw);
                yield raw;
            }
            case WireTypes.LIST -> list(length(), depth);
            case WireTypes.MAP -> {
                Map<@Nullable Object, @Nullable Object> members = new LinkedHashMap<>();
                for (int left = length(); left > 0; left--) {
                    members.put(read(depth + 1), read(depth + 1));
                }
                yield members;
            }
            default -> {
                WireTypes.Shape shape = WireTypes.SHAPES.get(tag - WireTypes.FIRST_SHAPE);
                yield shape.maker() == null
                        ? shape.constants().get((int) number())
                        : shape.maker().newInstance(list(shape.components().size(), depth).toArray());
            }
        };
    }

    private List<@Nullable Object> list(int count, int depth) throws ReflectiveOperationException {
        List<@Nullable Object> items = new ArrayList<>();
        while (items.size() < count) {
            items.add(read(depth + 1));
        }
        return items;
    }

    private String text() {
        char[] text = new char[length()];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) number();
        }
        return new String(text);
    }

    private int length() {
        long length = number();
        return (int) Objects.checkIndex(length, bytes.remaining() + 1L);
    }

    private long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
