package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.spec.InputFormatSpec;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Reads records of delimited fields, quoted as in RFC 4180 where the format has quotes. An empty field is null. */
final class DelimitedTokenizer implements Tokenizer {
    private static final byte QUOTE = '"';
    private static final int MAX_HEADER_FIELDS = 100_000;

    private final Block block;
    private final byte[] bytes;
    private final byte[] delimiter;
    private final boolean quoted;
    private final Cells[] fields;
    private final Cells extra;
    private final ObjIntConsumer<String> rejections;

    DelimitedTokenizer(RecordsBuilder records, InputFormatSpec.Delimited format, List<String> names) {
        this(records.block, format, names.stream().map(records::field).toArray(Cells[]::new),
                (reason, row) -> records.reject(row, reason));
    }

    private DelimitedTokenizer(
            Block block, InputFormatSpec.Delimited format, Cells[] fields, ObjIntConsumer<String> rejections) {
        this.block = block;
        this.fields = fields;
        this.rejections = rejections;
        bytes = block.bytes;
        delimiter = format.delimiter().getBytes(UTF_8);
        quoted = format.quoted();
        extra = new Cells(block, format);
        block.markStops(delimiter[0], (byte) '\n', (byte) '\n', Byte.MIN_VALUE);
    }

    /** One for {@link #readTexts}. Making it scans the whole block. A malformed field fails at the given place. */
    static DelimitedTokenizer forTexts(Block block, int place, InputFormatSpec.Delimited format) {
        return new DelimitedTokenizer(block, format, new Cells[0], (reason, _) -> {
            throw block.failure(place, reason);
        });
    }

    /** Adds the fields of one record to the list, and returns where the record ends. */
    int readTexts(int from, List<String> texts) {
        for (int at = from; texts.size() < MAX_HEADER_FIELDS; at += delimiter.length) {
            at = readField(at, extra, 0);
            texts.add(extra.text(0));
            if (block.bytes[at] == '\n') {
                block.freeSpare();
                return at;
            }
        }
        throw block.failure(from, "the header has more than " + MAX_HEADER_FIELDS + " fields");
    }

    /** Skips lines that hold only spaces and delimiters, which is how spreadsheets save an empty row. */
    static int skipBlankLines(Block block, int from, byte[] delimiter) {
        byte[] bytes = block.bytes;
        int lineStart = from;
        for (int at = from; at <= block.to; at++) {
            if (bytes[at] == '\n') {
                lineStart = at + 1;
            } else if (bytes[at] == delimiter[0] && ByteSearch.startsWith(bytes, at, block.to, delimiter)) {
                at += delimiter.length - 1;
            } else if (!JsonText.isSpace(bytes[at])) {
                break;
            }
        }
        return lineStart;
    }

    /** The quote that closes this one, or the block's end. */
    static int closingQuote(Block block, int opening) {
        int at = ByteSearch.indexOf(block.bytes, opening + 1, block.to, QUOTE);
        while (at < block.to && block.bytes[at + 1] == QUOTE) {
            at = ByteSearch.indexOf(block.bytes, at + 2, block.to, QUOTE);
        }
        return at;
    }

    @Override
    public int skipToRecord(int from) {
        return bytes[from] > ' ' && bytes[from] != delimiter[0] ? from : skipBlankLines(block, from, delimiter);
    }

    @Override
    public int read(int from, int row) {
        int at = from;
        for (Cells cells : fields) {
            at = readField(at, cells, row);
            if (bytes[at] == '\n') {
                return at + 1;
            }
            at += delimiter.length;
        }
        return readExtraFields(from, at, row);
    }

    /** Returns the place of the delimiter or line feed that ends the field. */
    private int readField(int from, Cells cells, int row) {
        if (quoted && (bytes[from] == QUOTE || bytes[from] == ' ')) {
            int quote = skipSpaces(from);
            if (bytes[quote] == QUOTE) {
                return readQuotedField(quote, cells, row);
            }
        }
        int stop = fieldEnd(from);
        int end = bytes[stop] == '\n' && stop > from && bytes[stop - 1] == '\r' ? stop - 1 : stop;
        cells.set(row, (byte) Math.min(end - from, Cells.TEXT), from, end);
        return stop;
    }

    private int fieldEnd(int from) {
        int at = block.nextStop(from);
        while (delimiter.length > 1 && bytes[at] != '\n' && !ByteSearch.startsWith(bytes, at, block.to, delimiter)) {
            at = block.nextStop(at + 1);
        }
        return at;
    }

    private int readQuotedField(int opening, Cells cells, int row) {
        int closing = ByteSearch.indexOf(bytes, opening + 1, block.to, QUOTE);
        if (bytes[closing + 1] == QUOTE) {
            closing = closingQuote(block, opening);
            int start = block.spare;
            for (int at = opening + 1; at < closing; at += bytes[at] == QUOTE ? 2 : 1) {
                bytes[block.spare++] = bytes[at];
            }
            cells.set(row, Cells.TEXT, start, block.spare);
        } else {
            cells.set(row, Cells.TEXT, opening + 1, closing);
        }
        if (closing == block.to) {
            throw block.failure(opening, "the quote that starts [" + block.excerpt(opening) + "] is never closed");
        }
        return bytes[closing + 1] == delimiter[0] ? closing + 1 : endQuotedField(opening, closing + 1, row);
    }

    private int endQuotedField(int opening, int from, int row) {
        int stop = fieldEnd(from);
        int at = skipSpaces(from);
        if (at < stop && !(bytes[at] == '\r' && at + 1 == stop)) {
            String reason = "text follows the closing quote in [" + block.excerpt(opening) + "]. Write a quote "
                    + "within quotes twice";
            // A stray quote has swallowed the records that follow it, and they must not pass for one skipped row.
            if (ByteSearch.lineEnd(bytes, opening) < from) {
                throw block.failure(opening, reason);
            }
            rejections.accept(reason, row);
        }
        return stop;
    }

    private int readExtraFields(int recordStart, int from, int row) {
        boolean hasText = false;
        int count = fields.length + 1;
        int at = readField(from, extra, row);
        for (; ; count++) {
            hasText |= extra.ends[row] > extra.starts[row];
            if (bytes[at] == '\n') {
                break;
            }
            at = readField(at + delimiter.length, extra, row);
        }
        if (hasText) {
            rejections.accept("the record [" + block.excerpt(recordStart) + "] has " + count + " fields for "
                    + fields.length + " columns. Quote any value that holds the delimiter, or name every column", row);
        }
        return at + 1;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (bytes[at] == ' ') {
            at++;
        }
        return at;
    }
}
