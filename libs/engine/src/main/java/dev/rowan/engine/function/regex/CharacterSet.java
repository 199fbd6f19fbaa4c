package dev.rowan.engine.function.regex;

import com.google.re2j.Pattern;
import dev.rowan.engine.function.Utf8;
import dev.rowan.engine.vector.Hashes;
import java.nio.charset.StandardCharsets;

/**
 * The characters that one class, escape or letter of a pattern stands for. RE2J is asked about each character when it
 * is first met, so the two cannot disagree about case or Unicode. For one thread.
 */
final class CharacterSet {
    static final byte UNKNOWN = 0;
    static final byte IN = 1;
    static final byte OUT = 2;

    private static final int REMEMBERED = 4096;

    /** What is known of each byte as a whole character. Those beyond ASCII stay unknown. */
    final byte[] byByte = new byte[256];

    private final Pattern pattern;
    /** Longer characters that were met lately, as their bytes, and the verdict on each. */
    private int[] recent = {};
    private boolean[] verdicts = {};

    CharacterSet(String expression) {
        pattern = Pattern.compile(expression);
    }

    /** The length of the character at {@code at} if it is in the set, and otherwise 0. */
    int lengthAt(byte[] text, int at, int to) {
        byte first = text[at];
        return first >= 0 ? (holdsAscii(first) ? 1 : 0) : longLengthAt(text, at, to);
    }

    boolean holdsAscii(byte character) {
        if (byByte[character] == UNKNOWN) {
            byByte[character] = pattern.matches(Character.toString(character)) ? IN : OUT;
        }
        return byByte[character] == IN;
    }

    private int longLengthAt(byte[] text, int at, int to) {
        int length = Utf8.next(text, at, to) - at;
        int packed = 0;
        for (int i = 0; i < length; i++) {
            packed = packed << Byte.SIZE | Byte.toUnsignedInt(text[at + i]);
        }
        if (recent.length == 0) {
            recent = new int[REMEMBERED];
            verdicts = new boolean[REMEMBERED];
        }
        int slot = (int) Hashes.mix(packed) & (REMEMBERED - 1);
        if (recent[slot] != packed) {
            recent[slot] = packed;
            verdicts[slot] = pattern.matches(new String(text, at, length, StandardCharsets.UTF_8));
        }
        return verdicts[slot] ? length : 0;
    }
}
