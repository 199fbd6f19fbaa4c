package dev.rowan.connectors.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.type.StoredJsonObject;
import dev.rowan.engine.vector.Hashes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks a JSON object and copies it, without boxing, into the very text that {@link JsonValues} would write for it.
 * What is invalid, or needs more than a copy, such as a repeated key, is left to the parser. A step returns the place
 * after what it copied, or {@link #GAVE_UP}. The block must have the stops that {@link JsonTokenizer} marks.
 */
final class JsonCompactor {
    private static final int GAVE_UP = -1;
    /** Well within each limit of the parser, which must be able to read the text later. */
    private static final int MAX_DEPTH = 100;
    private static final int MAX_TOKEN_BYTES = 32 << 10;
    private static final int MAX_WHOLE_DIGITS = 18;
    /** A decimal of this many digits is the shortest text of its double, which is plain from 0.001 up to 10^7. */
    private static final int EXACT_DIGITS = 15;
    private static final int MAX_PLAIN_DIGITS = 7;
    private static final int FEW_KEYS = 8;

    private final Block block;
    /** The hashes of the keys of the objects that are open. */
    private final IntArrayList keys = new IntArrayList();
    private byte[] text = new byte[256];
    private int length;

    JsonCompactor(Block block) {
        this.block = block;
    }

    /** Null where the parser must decide. */
    @Nullable StoredJsonObject object(int from, int to) {
        length = 0;
        keys.clear();
        boolean copied = block.bytes[from] == '{' && value(block.bytes, from, 0) == to;
        return copied ? new StoredJsonObject(Arrays.copyOf(text, length)) : null;
    }

    private int value(byte[] bytes, int at, int depth) {
        return switch (bytes[at]) {
            case '"' -> string(bytes, at);
            case '{', '[' -> depth < MAX_DEPTH ? container(bytes, at, depth + 1) : GAVE_UP;
            case 't' -> word(bytes, at, "true");
            case 'f' -> word(bytes, at, "false");
            case 'n' -> word(bytes, at, "null");
            default -> number(bytes, at);
        };
    }

    private int container(byte[] bytes, int from, int depth) {
        boolean isObject = bytes[from] == '{';
        byte closing = (byte) (isObject ? '}' : ']');
        int firstKey = keys.size();
        int at = mark(bytes, from);
        if (bytes[at] != closing) {
            while (true) {
                at = isObject ? key(bytes, at) : at;
                at = at == GAVE_UP ? GAVE_UP : value(bytes, at, depth);
                if (at == GAVE_UP) {
                    return GAVE_UP;
                }
                at = JsonText.skipSpace(bytes, at);
                if (bytes[at] != ',') {
                    break;
                }
                at = mark(bytes, at);
            }
        }
        boolean isSound = bytes[at] == closing && areDistinct(keys.elements(), firstKey, keys.size());
        keys.size(firstKey);
        append(closing);
        return isSound ? at + 1 : GAVE_UP;
    }

    private int key(byte[] bytes, int from) {
        int start = length;
        int end = bytes[from] == '"' ? string(bytes, from) : GAVE_UP;
        if (end == GAVE_UP || end - from > MAX_TOKEN_BYTES) {
            return GAVE_UP;
        }
        keys.add(Hashes.ofBytes(text, start, length));
        int colon = JsonText.skipSpace(bytes, end);
        return bytes[colon] == ':' ? mark(bytes, colon) : GAVE_UP;
    }

    private static boolean areDistinct(int[] hashes, int from, int to) {
        boolean sorted = to - from > FEW_KEYS;
        if (sorted) {
            Arrays.sort(hashes, from, to);
        }
        for (int i = from + 1; i < to; i++) {
            for (int earlier = sorted ? i - 1 : from; earlier < i; earlier++) {
                if (hashes[earlier] == hashes[i]) {
                    return false;
                }
            }
        }
        return true;
    }

    private int string(byte[] bytes, int from) {
        int at = block.nextStop(from + 1);
        while (bytes[at] != '"') {
            if (bytes[at] == '\\') {
                int end = JsonText.stringEnd(bytes, at);
                return bytes[end] == '"' ? rewrite(bytes, from, end + 1) : GAVE_UP;
            }
            if ((bytes[at] & 0xFF) < ' ') {
                return GAVE_UP;
            }
            at = block.nextStop(at + 1);
        }
        return append(bytes, from, at + 1);
    }

    private int word(byte[] bytes, int from, String word) {
        for (int i = 1; i < word.length(); i++) {
            if (bytes[from + i] != word.charAt(i)) {
                return GAVE_UP;
            }
        }
        return append(bytes, from, from + word.length());
    }

    private int number(byte[] bytes, int from) {
        int start = bytes[from] == '-' ? from + 1 : from;
        int point = skipDigits(bytes, start);
        int end = bytes[point] == '.' ? skipDigits(bytes, point + 1) : point;
        boolean isSmall = bytes[start] == '0';
        if (point == start || end == point + 1 || (isSmall && point > start + 1)) {
            return GAVE_UP;
        }
        if ((bytes[end] | 0x20) == 'e') {
            boolean signed = bytes[end + 1] == '-' || bytes[end + 1] == '+';
            return rewrite(bytes, from, skipDigits(bytes, end + (signed ? 2 : 1)));
        }
        if (end == point) {
            boolean isPlain = end - start <= MAX_WHOLE_DIGITS && !(isSmall && start > from);
            return isPlain ? append(bytes, from, end) : rewrite(bytes, from, end);
        }
        boolean isTiny = isSmall && bytes[point + 1] == '0' && bytes[point + 2] == '0';
        if (end - start > EXACT_DIGITS || point - start > MAX_PLAIN_DIGITS || isTiny) {
            return rewrite(bytes, from, end);
        }
        int last = end;
        while (last > point + 2 && bytes[last - 1] == '0') {
            last--;
        }
        append(bytes, from, last);
        return end;
    }

    private static int skipDigits(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    /** For a string or a number that may be written in another way. */
    private int rewrite(byte[] bytes, int from, int to) {
        try {
            Object value = JsonValues.parse(bytes, from, to);
            if (value instanceof Double real && real.isInfinite()) {
                return GAVE_UP;
            }
            byte[] written = JsonValues.writeUtf8(value);
            append(written, 0, written.length);
            return to;
        } catch (RowanException _) {
            return GAVE_UP;
        }
    }

    /** Copies a bracket, comma or colon, and skips the space after it. */
    private int mark(byte[] bytes, int at) {
        append(bytes[at]);
        return JsonText.skipSpace(bytes, at + 1);
    }

    private void append(byte next) {
        reserve(1);
        text[length++] = next;
    }

    private int append(byte[] bytes, int from, int to) {
        reserve(to - from);
        System.arraycopy(bytes, from, text, length, to - from);
        length += to - from;
        return to;
    }

    private void reserve(int count) {
        if (length + count > text.length) {
            text = Arrays.copyOf(text, Decoder.capacity(text.length, length + count));
        }
    }
}
