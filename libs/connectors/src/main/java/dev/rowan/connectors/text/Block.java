package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.read.Problems;
import dev.rowan.engine.error.RowanException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;

/**
 * Whole records of one file, in a buffer that a worker reuses. A line feed and zeros follow the text, so that searches
 * need no bounds. After those comes spare room as large as the text, for values whose escapes have been undone.
 */
final class Block {
    private static final int DECODED_CHARS = 4096;
    private static final int NOT_SOUGHT = Integer.MAX_VALUE;

    byte[] bytes = new byte[0];
    int from;
    int to;
    int spare;
    long order;
    int lineFeeds;
    String file = "";
    /** Whether the text is that of a stream's messages, where no failure may reach beyond its own record. */
    boolean holdsMessages;

    private final CharsetDecoder utf8 = UTF_8.newDecoder();
    private final CharBuffer decoded = CharBuffer.allocate(DECODED_CHARS);
    /** A bit for each byte of the text. */
    private byte[] stops = {};
    /** Where all the text ends, while {@link #to} may end one message of it. */
    private int terminated;
    private int sought = NOT_SOUGHT;
    private boolean found;
    private int lineCursor;
    private long lineAtCursor;

    /** Makes room for that much text, and keeps what is there. */
    void reserve(int length) {
        int needed = 2 * (length + ByteSearch.PADDING);
        if (bytes.length < needed) {
            // With slack, as each block also takes in a different amount that the last one left over.
            bytes = Arrays.copyOf(bytes, needed + needed / 32);
        }
    }

    /** Ends the text here. */
    void terminate(int end) {
        to = end;
        bytes[end] = '\n';
        Arrays.fill(bytes, end + 1, end + ByteSearch.PADDING, (byte) 0);
        freeSpare();
        terminated = end;
        sought = NOT_SOUGHT;
    }

    /** Whether the byte is anywhere in the text. The answer is kept, so ask for the same one. */
    boolean has(byte wanted) {
        if (sought != wanted) {
            sought = wanted;
            found = ByteSearch.indexOf(bytes, 0, terminated, wanted) < terminated;
        }
        return found;
    }

    /** Marks each byte that is one of these three, or less than the limit. That must take in the line feed. */
    void markStops(byte first, byte second, byte third, byte limit) {
        if (stops.length < to / Byte.SIZE + 2 * Long.BYTES) {
            stops = new byte[bytes.length / 2 / Byte.SIZE + 2 * Long.BYTES];
        }
        for (int at = from & -Long.SIZE; at <= to; at += Long.SIZE) {
            ByteSearch.putWord(stops, at >>> 3, ByteSearch.matches(bytes, at, first, second, third, limit));
        }
    }

    /** The first marked byte from here on. Each field waits for the end of the last, and this is the shortest wait. */
    int nextStop(int start) {
        int at = start;
        long bits = ByteSearch.word(stops, at >>> 3) >>> (at & 7);
        while (bits == 0) {
            at = (at & -Byte.SIZE) + Long.SIZE;
            bits = ByteSearch.word(stops, at >>> 3);
        }
        return at + Long.numberOfTrailingZeros(bits);
    }

    void freeSpare() {
        spare = to + ByteSearch.PADDING;
    }

    void startAtLine(long line) {
        lineCursor = from;
        lineAtCursor = line;
    }

    /** The file and line of a byte. */
    String place(int at) {
        lineAtCursor += at >= lineCursor
                ? ByteSearch.countLineFeeds(bytes, lineCursor, at)
                : -ByteSearch.countLineFeeds(bytes, at, lineCursor);
        lineCursor = at;
        return "[" + file + "], line " + lineAtCursor;
    }

    /** Fails the load, whatever it tolerates. */
    RowanException failure(int at, String reason) {
        return RowanException.invalid("%s", holdsMessages ? reason : "Cannot read " + place(at) + ": " + reason);
    }

    String text(int start, int end) {
        return new String(bytes, start, end - start, UTF_8);
    }

    /** The text from a byte to the end of its line, as much as a message has room for. */
    String excerpt(int start) {
        int at = Math.min(start, to);
        return Problems.shown(text(at, Math.min(ByteSearch.lineEnd(bytes, at), at + DECODED_CHARS)).stripTrailing());
    }

    /** The first byte of a range that is not UTF-8, or {@link Integer#MAX_VALUE}. */
    int nextInvalidByte(int start, int end) {
        for (int at = ByteSearch.skipAscii(bytes, start, end); at < end; at = ByteSearch.skipAscii(bytes, at, end)) {
            ByteBuffer input = ByteBuffer.wrap(bytes, at, end - at);
            if (utf8.reset().decode(input, decoded.clear(), true).isError()) {
                return input.position();
            }
            at = input.position();
        }
        return Integer.MAX_VALUE;
    }

    String describeInvalidByte(int at) {
        int start = Math.max(ByteSearch.lastIndexOf(bytes, from, at, (byte) '\n') + 1, at - 40);
        return "the byte 0x%02X in [%s] is not UTF-8%s"
                .formatted(bytes[at] & 0xFF, excerpt(start),
                        holdsMessages ? "" : ". Save the file as UTF-8 text, either plain or as .gz");
    }
}
