package dev.rowan.fanout.wire;

import dev.rowan.engine.type.DataType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes plain data as tagged values. A record is its components in order. Whole numbers, lengths and the UTF-16 units
 * of text take seven bits a byte, and doubles keep their bits, so every literal comes back exactly as it was.
 */
final class ValueWriter {
    private static final int MAX_NUMBER_BYTES = 10;

    private byte[] bytes = new byte[1024];
    private int size;

    private ValueWriter() {}

    static byte[] encode(Object value) {
        ValueWriter writer = new ValueWriter();
        writer.number(Integer.toUnsignedLong(WireTypes.FINGERPRINT));
        try {
            writer.write(value);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return Arrays.copyOf(writer.bytes, writer.size);
    }

    private void write(@Nullable Object value) throws ReflectiveOperationException {
        switch (value) {
            case null -> number(WireTypes.NULL);
            case Long whole -> tagged(WireTypes.LONG, whole << 1 ^ whole >> 63);
            case String text -> text(WireTypes.STRING, text);
            case DataType type -> text(WireTypes.DATA_TYPE, type.toString());
            case Integer whole -> tagged(WireTypes.INT, Integer.toUnsignedLong(whole));
            case Boolean flag -> number(flag ? WireTypes.TRUE : WireTypes.FALSE);
            case Double real -> tagged(WireTypes.DOUBLE, Long.reverseBytes(Double.doubleToRawLongBits(real)));
            case byte[] raw -> {
                tagged(WireTypes.BYTES, raw.length);
                makeRoom(raw.length);
                System.arraycopy(raw, 0, bytes, size, raw.length);
                size += raw.length;
            }
            case List<?> items -> {
                tagged(WireTypes.LIST, items.size());
                for (Object item : items) {
                    write(item);
                }
            }
            case Map<?, ?> members -> {
                tagged(WireTypes.MAP, members.size());
                for (Map.Entry<?, ?> member : members.entrySet()) {
                    write(member.getKey());
                    write(member.getValue());
                }
            }
            case Enum<?> constant -> {
                int place = WireTypes.placeOf(constant.getDeclaringClass());
                tagged(WireTypes.FIRST_SHAPE + place, WireTypes.SHAPES.get(place).constants().indexOf(constant));
            }
            default -> {
                int place = WireTypes.placeOf(value.getClass());
                number(WireTypes.FIRST_SHAPE + place);
                for (RecordComponent component : WireTypes.SHAPES.get(place).components()) {
                    write(component.getAccessor().invoke(value));
                }
            }
        }
    }

    private void text(int tag, String text) {
        tagged(tag, text.length());
        for (int i = 0; i < text.length(); i++) {
            number(text.charAt(i));
        }
    }

    private void tagged(int tag, long value) {
        number(tag);
        number(value);
    }

    private void number(long value) {
        makeRoom(MAX_NUMBER_BYTES);
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    private void makeRoom(int count) {
        if (bytes.length - size < count) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), bytes.length * 2));
        }
    }
}
