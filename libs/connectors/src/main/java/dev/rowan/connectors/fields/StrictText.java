package dev.rowan.connectors.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;

/** Keeps bytes that are not text out of string columns. */
public final class StrictText {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long SIGN_BITS = 0x8080808080808080L;

    private StrictText() {}

    /** Checks every entry. A page of nothing but ASCII needs no look at each. */
    public static void check(Dictionary texts) throws IOException {
        for (int first = Dictionary.NULL_ID, last; first < texts.size(); first = last + 1) {
            DictionaryPage page = texts.page(first);
            last = Math.min(page.lastWith(first), texts.size() - 1);
            if (!isAscii(page.bytes(), page.start(first), page.end(last))) {
                for (int id = first; id <= last; id++) {
                    check(page.bytes(), page.start(id), page.end(id));
                }
            }
        }
    }

    private static boolean isAscii(byte[] bytes, int from, int to) {
        long signs = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            signs |= (long) WORDS.get(bytes, at);
        }
        for (; at < to; at++) {
            signs |= bytes[at];
        }
        return (signs & SIGN_BITS) == 0;
    }

    public static void check(byte[] bytes, int from, int to) throws IOException {
        try {
            if (!isAscii(bytes, from, to)) {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
            }
        } catch (CharacterCodingException e) {
            throw new IOException("the value [" + Problems.shown(new String(bytes, from, to - from, UTF_8))
                    + "] is not UTF-8 text. If it is binary, leave binaryAsString off to get it in base64", e);
        }
    }
}
