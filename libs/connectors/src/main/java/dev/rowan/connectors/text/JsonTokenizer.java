package dev.rowan.connectors.text;

import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.StringPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads JSON objects. Records nearly always list their keys alike, so each key remembers the bytes that last followed
 * its value, up to the next value. Where they follow again, one comparison stands for comma, key, colon and look-up.
 * A step that fails returns the complement of the place where it did.
 */
final class JsonTokenizer implements Tokenizer {
    private static final int NULL_WORD = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;
    private static final int COMPARED_BY_WORDS = 2 * Long.BYTES;

    private final RecordsBuilder records;
    private final Block block;
    private final byte[] bytes;
    private final boolean inArray;
    private final StringPool names = new StringPool();
    /** By the id of the name. The first stands for the start of a record. */
    private final List<Key> keys = new ArrayList<>();
    private final Key opening;
    private final Cells skipped;
    private final Cells name;

    private static final class Key {
        final Cells cells;
        Key next = this;
        int start;
        int length;
        /** With its mask of none, the first word matches nothing. */
        long firstWord = 1;
        long firstMask;
        long secondWord;
        long secondMask;

        Key(Cells cells) {
            this.cells = cells;
        }

        boolean isFollowedAsBefore(byte[] bytes, int at) {
            long difference = ((ByteSearch.word(bytes, at) & firstMask) ^ firstWord)
                    | ((ByteSearch.word(bytes, at + Long.BYTES) & secondMask) ^ secondWord);
            return difference == 0 && (length <= COMPARED_BY_WORDS
                    || Arrays.equals(bytes, at, at + length, bytes, start, start + length));
        }

        void follow(Key key, byte[] bytes, int from, int to) {
            next = key;
            start = from;
            length = to - from;
            firstMask = ByteSearch.wordMask(length);
            secondMask = ByteSearch.wordMask(length - Long.BYTES);
            firstWord = ByteSearch.word(bytes, from) & firstMask;
            secondWord = ByteSearch.word(bytes, from + Long.BYTES) & secondMask;
        }
    }

    JsonTokenizer(RecordsBuilder records, boolean inArray) {
        this.records = records;
        this.inArray = inArray;
        block = records.block;
        bytes = block.bytes;
        skipped = records.skipped();
        name = new Cells(block, new InputFormatSpec.Json());
        opening = new Key(skipped);
        keys.add(opening);
        // Below the hash sign are the quote, the space and the control characters.
        block.markStops((byte) ',', (byte) '}', (byte) '\\', (byte) '#');
    }

    @Override
    public int skipToRecord(int from) {
        int at = from;
        for (byte next = bytes[at]; next != '{' && isSeparator(next); next = bytes[at]) {
            at++;
        }
        return at;
    }

    private boolean isSeparator(byte next) {
        return JsonText.isSpace(next) || next == ',' || (inArray && (next == '[' || next == ']'));
    }

    @Override
    public int read(int from, int row) {
        int end = bytes[from] == '{' ? readMembers(from + 1, row) : ~from;
        return end >= 0 ? end : reject(from, ~end, row);
    }

    private int readMembers(int from, int row) {
        int at = from;
        for (Key key = opening; bytes[at] != '}'; ) {
            if (!key.isFollowedAsBefore(bytes, at)) {
                int next = JsonText.skipSpace(bytes, at);
                if (bytes[next] == '}') {
                    return next + 1;
                }
                int end = readKey(key, at, next);
                if (end < 0) {
                    return end;
                }
            }
            at += key.length;
            key = key.next;
            at = readValue(at, key.cells, row);
            if (at < 0) {
                return at;
            }
        }
        return at + 1;
    }

    /** Teaches the previous key what follows it here. */
    private int readKey(Key previous, int from, int firstByte) {
        int at = firstByte;
        if (!previous.equals(opening)) {
            if (bytes[at] != ',') {
                return ~at;
            }
            at = JsonText.skipSpace(bytes, at + 1);
        }
        at = bytes[at] == '"' ? readString(at, name, 0) : ~at;
        if (at < 0) {
            return at;
        }
        at = JsonText.skipSpace(bytes, at);
        if (bytes[at] != ':') {
            return ~at;
        }
        int id = names.intern(bytes, name.starts[0], name.ends[0]);
        if (id == keys.size()) {
            keys.add(new Key(records.field(name.text(0))));
        }
        at = JsonText.skipSpace(bytes, at + 1);
        previous.follow(keys.get(id), bytes, from, at);
        return at;
    }

    private int readValue(int at, Cells cells, int row) {
        byte first = bytes[at];
        if (first == '"') {
            return readString(at, cells, row);
        }
        // Setting this bit makes a square bracket a curly one.
        if (first <= ' ' || (first | 0x20) == '{') {
            return readOtherValue(at, cells, row);
        }
        int end = block.nextStop(at);
        boolean isNull = (((int) ByteSearch.word(bytes, at) ^ NULL_WORD) | ((end - at) ^ Integer.BYTES)) == 0;
        cells.set(row, isNull ? Cells.NULL : Cells.TOKEN, at, end);
        return end > at ? end : ~at;
    }

    private int readString(int at, Cells cells, int row) {
        int end = block.nextStop(at + 1);
        if (bytes[end] != '"') {
            end = ByteSearch.orLineEnd(bytes, end, (byte) '"', (byte) '\\');
            if (bytes[end] != '"') {
                return readEscapedString(at, cells, row);
            }
        }
        cells.set(row, Cells.TEXT, at + 1, end);
        return end + 1;
    }

    private int readEscapedString(int at, Cells cells, int row) {
        int end = JsonText.stringEnd(bytes, at + 1);
        int start = block.spare;
        if (bytes[end] != '"' || (!cells.equals(skipped) && !JsonText.unescape(block, at + 1, end))) {
            block.spare = start;
            return ~at;
        }
        cells.set(row, Cells.TEXT, start, block.spare);
        return end + 1;
    }

    private int readOtherValue(int from, Cells cells, int row) {
        if (bytes[from] <= ' ') {
            return JsonText.isSpace(bytes[from]) ? readValue(JsonText.skipSpace(bytes, from), cells, row) : ~from;
        }
        int depth = 0;
        for (int at = from; at < block.to && depth <= JsonValues.MAX_DEPTH; at++) {
            if (bytes[at] == '"') {
                at = JsonText.stringEnd(bytes, at + 1);
                if (bytes[at] != '"') {
                    break;
                }
            } else if ((bytes[at] | 0x20) == '{') {
                depth++;
            } else if ((bytes[at] | 0x20) == '}' && --depth == 0) {
                cells.set(row, Cells.NESTED, from, at + 1);
                return at + 1;
            }
        }
        return ~from;
    }

    /** Skips the rest of the line. Where records are not one a line, there is no telling where the next one starts. */
    private int reject(int from, int at, int row) {
        int lineEnd = ByteSearch.lineEnd(bytes, from);
        boolean nested = at > from && (bytes[at] | 0x20) == '{' && at < lineEnd;
        String reason = "the record [" + block.excerpt(from) + "] is not a JSON object" + (at == from
                ? ". Check inputFormat.type"
                : ": it goes wrong at [" + block.excerpt(at) + "]"
                        + (nested ? ", or is nested more than " + JsonValues.MAX_DEPTH + " deep" : ""));
        if (block.nextInvalidByte(from, lineEnd) < lineEnd) {
            reason = block.describeInvalidByte(block.nextInvalidByte(from, lineEnd));
        }
        if (inArray || (bytes[from] == '{' && JsonText.skipSpace(bytes, from + 1) > lineEnd && at < block.to)) {
            throw block.failure(Math.min(at, block.to), reason);
        }
        records.reject(row, reason);
        return lineEnd;
    }
}
