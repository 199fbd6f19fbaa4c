package dev.rowan.connectors.text;

import dev.rowan.connectors.fields.MessageReader;
import dev.rowan.engine.error.RowanException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a tokenizer within one message at a time, so that an open quote or brace cannot swallow the next. Each message
 * ends as a block does, in a line feed and a zero, and while it is read it passes for the whole block.
 */
final class MessageTokenizer {
    private static final int FENCE_BYTES = 2;
    private static final byte[] LINE_WITH_OBJECT = {'\n', '{'};
    /** What is noted of each row: its message, its place among that one's rows, its start and its end. */
    private static final int NOTES = 4;

    private final Block block;
    private final boolean json;
    private final IntArrayList ends = new IntArrayList();
    private final IntArrayList rows = new IntArrayList();
    private int firstMessage;
    private int message;
    private int position;

    MessageTokenizer(Block block, boolean json) {
        this.block = block;
        this.json = json;
    }

    static int roomFor(@Nullable ByteBuffer message) {
        return FENCE_BYTES + (message == null ? 0 : message.remaining());
    }

    /** Makes a range of the messages the block's text. */
    void fill(List<@Nullable ByteBuffer> messages, int first, int end, int room) {
        block.reserve(room);
        byte[] bytes = block.bytes;
        ends.clear();
        int at = 0;
        for (int index = first; index < end; index++) {
            ByteBuffer text = messages.get(index);
            int start = at;
            if (text != null) {
                text.get(text.position(), bytes, at, text.remaining());
                at += text.remaining();
            }
            ends.add(at);
            bytes[at++] = '\n';
            bytes[at++] = 0;
            if (json && bytes[start] != '{') {
                unwrapArray(start, at - FENCE_BYTES);
            }
        }
        block.from = 0;
        block.terminate(at);
        block.lineFeeds = end - first;
        firstMessage = first;
        message = 0;
        position = 0;
    }

    /** Without its brackets, an array of objects is objects that follow each other. */
    private void unwrapArray(int start, int end) {
        byte[] bytes = block.bytes;
        int open = JsonText.skipSpace(bytes, start);
        int close = end - 1;
        while (close > open && JsonText.isSpace(bytes[close])) {
            close--;
        }
        if (close > open && bytes[open] == '[' && bytes[close] == ']') {
            bytes[open] = ' ';
            bytes[close] = ' ';
        }
    }

    /** Starts a batch. */
    Tokenizer around(Tokenizer tokenizer, RecordsBuilder records) {
        rows.clear();
        int blockEnd = block.to;
        return new Tokenizer() {
            @Override
            public int skipToRecord(int from) {
                int start = nextRecord(tokenizer, from);
                block.to = blockEnd;
                return start;
            }

            @Override
            public int read(int from, int row) {
                block.to = ends.getInt(message);
                int end = readRecord(tokenizer, records, from, row);
                rows.add(firstMessage + message);
                rows.add(position++);
                rows.add(from);
                rows.add(Math.min(end, block.to));
                block.to = blockEnd;
                return end;
            }
        };
    }

    private int nextRecord(Tokenizer tokenizer, int from) {
        int at = from;
        for (; message < ends.size(); message++, position = 0) {
            block.to = ends.getInt(message);
            at = at < block.to ? tokenizer.skipToRecord(at) : at;
            if (at < block.to) {
                break;
            }
            at = block.to + FENCE_BYTES;
        }
        return at;
    }

    private int readRecord(Tokenizer tokenizer, RecordsBuilder records, int from, int row) {
        int end;
        try {
            end = tokenizer.read(from, row);
        } catch (RowanException e) {
            records.reject(row, e.getMessage());
            end = json ? from : block.to;
        }
        // The further lines of a broken object must not pass for records of their own.
        return json && end < block.to && records.isRejected(row)
                ? ByteSearch.indexOf(block.bytes, end, block.to, LINE_WITH_OBJECT)
                : end;
    }

    int origin(int row) {
        return rows.getInt(row * NOTES);
    }

    int position(int row) {
        return rows.getInt(row * NOTES + 1);
    }

    String text(int row) {
        int start = rows.getInt(row * NOTES + 2);
        return block.text(start, Math.min(rows.getInt(row * NOTES + 3), start + MessageReader.SHOWN_BYTES))
                .stripTrailing();
    }
}
