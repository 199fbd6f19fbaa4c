package dev.rowan.engine.function.json;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.LongVectorBuilder;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.StringVectorBuilder;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a path through the compact text that {@link JsonValues} writes, and parses only the value at its end. */
final class JsonTextSearch {
    private static final int MISSING = -1;
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** The most digits that always fit a long. */
    private static final int SAFE_DIGITS = 18;

    private final List<JsonPath.Step> steps;
    private final DataType type;

    /** Each member's name as the text has it, quoted and escaped. */
    private final byte[][] names;

    JsonTextSearch(JsonPath path, DataType type) {
        this.steps = path.steps();
        this.type = type;
        this.names = steps.stream()
                .map(step -> JsonValues.writeUtf8(step instanceof JsonPath.Member(String name) ? name : ""))
                .toArray(byte[][]::new);
    }

    Vector find(StringVector texts) {
        VectorBuilder results = VectorBuilder.of(type, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            int id = texts.ids()[row];
            if (id == Dictionary.NULL_ID) {
                results.add(null);
                continue;
            }
            DictionaryPage page = texts.dictionary().page(id);
            int start = follow(page.bytes(), page.start(id), page.end(id));
            if (start == MISSING) {
                results.add(null);
            } else {
                add(page.bytes(), start, endOfValue(page.bytes(), start, page.end(id)), results);
            }
        }
        return results.build();
    }

    private int follow(byte[] text, int from, int to) {
        int at = from;
        for (int step = 0; step < names.length && at != MISSING; step++) {
            at = steps.get(step) instanceof JsonPath.Item(int index)
                    ? item(text, at, to, index)
                    : member(text, at, to, names[step]);
        }
        return at;
    }

    private static int member(byte[] text, int object, int to, byte[] name) {
        if (text[object] != '{' || text[object + 1] == '}') {
            return MISSING;
        }
        int at = object;
        do {
            if (hasName(text, at + 1, to, name)) {
                return at + name.length + 2;
            }
            at = endOfValue(text, endOfString(text, at + 1) + 1, to);
        } while (text[at] == ',');
        return MISSING;
    }

    /** The name includes its closing quote, so a longer one cannot pass for it. */
    private static boolean hasName(byte[] text, int quote, int to, byte[] name) {
        if (name.length > to - quote) {
            return false;
        }
        for (int i = 1; i < name.length; i++) {
            if (text[quote + i] != name[i]) {
                return false;
            }
        }
        return true;
    }

    private static int item(byte[] text, int array, int to, int index) {
        if (text[array] != '[' || text[array + 1] == ']') {
            return MISSING;
        }
        int at = array;
        int count = 0;
        do {
            if (count++ == index) {
                return at + 1;
            }
            at = endOfValue(text, at + 1, to);
        } while (text[at] == ',');
        return index < 0 && count + index >= 0 ? item(text, array, to, count + index) : MISSING;
    }

    private static int endOfString(byte[] text, int quote) {
        int at = nextQuoteOrEscape(text, quote + 1);
        while (text[at] != '"') {
            at = nextQuoteOrEscape(text, at + 2);
        }
        return at + 1;
    }

    /** Looks at eight bytes at a time, since a branch for each byte is mispredicted at the end of every string. */
    private static int nextQuoteOrEscape(byte[] text, int from) {
        int at = from;
        for (; at <= text.length - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(text, at);
            long found = firstZeroByte(word ^ (EACH_BYTE * '"')) | firstZeroByte(word ^ (EACH_BYTE * '\\'));
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        while (text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return at;
    }

    /** Its lowest set bit is in the lowest byte that is zero. */
    private static long firstZeroByte(long word) {
        return (word - EACH_BYTE) & ~word & (EACH_BYTE << 7);
    }

    private static int endOfValue(byte[] text, int start, int to) {
        if (text[start] == '"') {
            return endOfString(text, start);
        }
        int depth = 0;
        int at = start;
        while (at < to) {
            byte next = text[at];
            if (next == '"') {
                at = endOfString(text, at);
                continue;
            }
            if (next == '{' || next == '[') {
                depth++;
            } else if (depth == 0 && (next == ',' || next == '}' || next == ']')) {
                break;
            } else if (next == '}' || next == ']') {
                depth--;
            }
            at++;
        }
        return at;
    }

    private void add(byte[] text, int from, int to, VectorBuilder results) {
        byte first = text[from];
        if (first == '"'
                && results instanceof StringVectorBuilder strings
                && nextQuoteOrEscape(text, from + 1) == to - 1) {
            strings.addUtf8(text, from + 1, to - 1);
        } else if (first == '-' || (first >= '0' && first <= '9')) {
            Object number = number(text, from, to);
            if (number instanceof Long whole && results instanceof LongVectorBuilder longs) {
                longs.addLong(whole);
            } else {
                results.add(JsonCasts.convert(number, type));
            }
        } else if (first == 'n') {
            results.add(null);
        } else if (first == 't' || first == 'f') {
            results.add(JsonCasts.convert(first == 't', type));
        } else {
            results.add(JsonCasts.convert(JsonValues.parse(text, from, to), type));
        }
    }

    private static @Nullable Object number(byte[] text, int from, int to) {
        int firstDigit = text[from] == '-' ? from + 1 : from;
        long whole = 0;
        for (int at = firstDigit; at < to; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9) {
                return JavaDoubleParser.parseDouble(text, from, to - from);
            }
            if (at - firstDigit == SAFE_DIGITS) {
                return JsonValues.parse(text, from, to);
            }
            whole = whole * 10 + digit;
        }
        return firstDigit == from ? whole : -whole;
    }
}
