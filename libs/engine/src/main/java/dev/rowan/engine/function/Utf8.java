package dev.rowan.engine.function;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Steps through UTF-8 without decoding it. */
public final class Utf8 {
    public static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    public static final long TOP_BITS = 0x8080808080808080L;

    private Utf8() {}

    public static boolean startsCharacter(byte next) {
        return (next & 0xC0) != 0x80;
    }

    /** The start of the character after the one at {@code at}. */
    public static int next(byte[] text, int at, int to) {
        int next = at + 1;
        while (next < to && !startsCharacter(text[next])) {
            next++;
        }
        return next;
    }

    public static int characters(byte[] text, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += startsCharacter(text[at]) ? 1 : 0;
        }
        return count;
    }

    /** The length in UTF-16 code units, which is how Druid counts. */
    public static int units(byte[] text, int from, int to) {
        if (isAscii(text, from, to)) {
            return to - from;
        }
        int count = 0;
        for (int at = from; at < to; at++) {
            count += unitsStartedBy(text[at]);
        }
        return count;
    }

    /** Where the text has had this many UTF-16 code units. A character that would be cut in two is passed whole. */
    public static int skipUnits(byte[] text, int from, int to, long units) {
        int endIfAscii = from + Math.clamp(units, 0, to - from);
        if (isAscii(text, from, endIfAscii)) {
            return endIfAscii;
        }
        int at = from;
        for (long passed = 0; at < to && passed < units; at = next(text, at, to)) {
            passed += unitsStartedBy(text[at]);
        }
        return at;
    }

    private static int unitsStartedBy(byte next) {
        return (startsCharacter(next) ? 1 : 0) + ((next & 0xF0) == 0xF0 ? 1 : 0);
    }

    public static boolean isAscii(byte[] text, int from, int to) {
        long bits = 0;
        if (to - from < Long.BYTES) {
            for (int at = from; at < to; at++) {
                bits |= text[at];
            }
        } else {
            int last = to - Long.BYTES;
            for (int at = from; at < last; at += Long.BYTES) {
                bits |= (long) WORDS.get(text, at);
            }
            bits |= (long) WORDS.get(text, last);
        }
        return (bits & TOP_BITS) == 0;
    }
}
