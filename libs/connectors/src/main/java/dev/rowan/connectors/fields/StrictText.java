package dev.rowan.connectors.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.read.Problems;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Keeps bytes that are not text out of string columns. */
public final class StrictText {
    private StrictText() {}

    public static void check(byte[] bytes, int from, int to) throws IOException {
        int signs = 0;
        for (int at = from; at < to; at++) {
            signs |= bytes[at];
        }
        try {
            if (signs < 0) {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
            }
        } catch (CharacterCodingException e) {
            throw new IOException("the value [" + Problems.shown(new String(bytes, from, to - from, UTF_8))
                    + "] is not UTF-8 text. If it is binary, leave binaryAsString off to get it in base64", e);
        }
    }
}
