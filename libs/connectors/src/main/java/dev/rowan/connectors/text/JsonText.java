package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The small steps of reading JSON from a block. */
final class JsonText {
    private static final int HEX_DIGITS = 4;

    private JsonText() {}

    static boolean isSpace(byte next) {
        return next == ' ' || next == '\n' || next == '\r' || next == '\t';
    }

    static int skipSpace(byte[] bytes, int from) {
        int at = from;
        while (isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    /** From within a string, the place of its closing quote, or of the line feed that cuts it short. */
    static int stringEnd(byte[] bytes, int from) {
        int at = ByteSearch.orLineEnd(bytes, from, (byte) '"', (byte) '\\');
        while (bytes[at] == '\\') {
            at = bytes[at + 1] == '\n' ? at + 1 : ByteSearch.orLineEnd(bytes, at + 2, (byte) '"', (byte) '\\');
        }
        return at;
    }

    /** Appends a string's characters to the block's spare room. Returns false at an escape that JSON does not have. */
    static boolean unescape(Block block, int from, int to) {
        byte[] bytes = block.bytes;
        for (int at = from; at < to; ) {
            int escape = ByteSearch.indexOf(bytes, at, to, (byte) '\\');
            System.arraycopy(bytes, at, bytes, block.spare, escape - at);
            block.spare += escape - at;
            if (escape == to) {
                break;
            }
            int simple = "\"\\/bfnrt".indexOf(bytes[escape + 1]);
            if (simple >= 0) {
                bytes[block.spare++] = (byte) "\"\\/\b\f\n\r\t".charAt(simple);
                at = escape + 2;
                continue;
            }
            int codePoint = codeUnit(bytes, escape);
            if (codePoint < 0) {
                return false;
            }
            at = escape + 2 + HEX_DIGITS;
            int low = Character.isHighSurrogate((char) codePoint) ? codeUnit(bytes, at) : -1;
            if (low >= 0 && Character.isLowSurrogate((char) low)) {
                codePoint = Character.toCodePoint((char) codePoint, (char) low);
                at += 2 + HEX_DIGITS;
            }
            byte[] encoded = Character.toString(codePoint).getBytes(UTF_8);
            System.arraycopy(encoded, 0, bytes, block.spare, encoded.length);
            block.spare += encoded.length;
        }
        return true;
    }

    /** The value of the four-digit escape that starts here, or a negative number. */
    private static int codeUnit(byte[] bytes, int at) {
        int unit = bytes[at] == '\\' && bytes[at + 1] == 'u' ? 0 : -1;
        for (int digit = 0; digit < HEX_DIGITS; digit++) {
            unit = unit << 4 | Character.digit(bytes[at + 2 + digit], 16);
        }
        return unit;
    }
}
