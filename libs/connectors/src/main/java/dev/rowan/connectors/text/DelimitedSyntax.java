package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.contracts.spec.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** CSV and TSV: finds where records end, and reads the header. */
final class DelimitedSyntax implements Syntax {
    private static final byte QUOTE = '"';

    private final InputFormatSpec.Delimited format;
    private final ReadSchema schema;
    private final byte[] delimiter;
    private long linesToSkip;
    private List<String> names = List.of();

    DelimitedSyntax(InputFormatSpec.Delimited format, ReadSchema schema) {
        this.format = format;
        this.schema = schema;
        delimiter = format.delimiter().getBytes(UTF_8);
        linesToSkip = format.skipHeaderRows();
    }

    @Override
    public int endOfRecords(Block block) {
        byte[] bytes = block.bytes;
        int at = skipLines(block, linesToSkip);
        int quote = format.quoted() ? ByteSearch.indexOf(bytes, at, block.to, QUOTE) : block.to;
        int end = ByteSearch.lastIndexOf(bytes, block.from, quote, (byte) '\n') + 1;
        for (at = quote; at < block.to; at = ByteSearch.orLineEnd(bytes, at + 1, QUOTE)) {
            if (bytes[at] == '\n') {
                end = at + 1;
            } else if (startsField(block, at)) {
                at = DelimitedTokenizer.closingQuote(block, at);
                if (at == block.to) {
                    break;
                }
            }
        }
        return end;
    }

    /** A quote anywhere else, as in 5" nail, is an ordinary character. */
    private boolean startsField(Block block, int quote) {
        int at = quote;
        while (at > block.from && block.bytes[at - 1] == ' ') {
            at--;
        }
        return at == block.from || block.bytes[at - 1] == '\n' || block.bytes[at - 1] == delimiter[0];
    }

    @Override
    public Tokenizer.Factory accept(Block block, boolean last) {
        block.from = skipLines(block, linesToSkip);
        linesToSkip = Math.max(linesToSkip - block.lineFeeds, 0);
        if (names.isEmpty() && block.from < block.to) {
            findNames(block);
        }
        List<String> found = names;
        return records -> new DelimitedTokenizer(records, format, found);
    }

    private static int skipLines(Block block, long lines) {
        int at = block.from;
        for (long line = 0; line < lines && at < block.to; line++) {
            at = ByteSearch.lineEnd(block.bytes, at) + 1;
        }
        return Math.min(at, block.to);
    }

    private void findNames(Block block) {
        int start = block.from;
        List<String> found = new ArrayList<>(format.columns());
        if (found.isEmpty()) {
            start = DelimitedTokenizer.skipBlankLines(block, start, delimiter);
            block.from = start < block.to ? readHeader(block, start, found) : block.to;
        }
        if (!found.isEmpty()) {
            check(found, block, start);
            names = List.copyOf(found);
        }
    }

    private int readHeader(Block block, int start, List<String> found) {
        int end = DelimitedTokenizer.forTexts(block, start, format).readTexts(start, found);
        int invalidByte = block.nextInvalidByte(start, end);
        if (invalidByte < end) {
            throw block.failure(start, block.describeInvalidByte(invalidByte));
        }
        for (int i = 0; i < found.size(); i++) {
            found.set(i, found.get(i).isBlank() ? "column_" + (i + 1) : found.get(i).strip());
        }
        if (end >= block.to && found.stream().anyMatch(name -> name.contains("\r"))) {
            throw block.failure(start, "the lines end in a bare carriage return. Save the file with LF or CRLF");
        }
        return end;
    }

    private void check(List<String> found, Block block, int at) {
        List<String> needed = schema.requiredFields();
        Set<String> present = new HashSet<>();
        for (String name : found) {
            if (!present.add(name) && (needed.contains(name) || schema.discovery().apply(name) != null)) {
                throw block.failure(at, "two columns are named [" + Problems.shown(name) + "]. Rename one");
            }
        }
        for (String name : needed) {
            if (!present.contains(name)) {
                throw block.failure(at, (format.columns().isEmpty() ? "the header" : "inputFormat.columns")
                        + " has no column [" + name + "], only "
                        + Problems.shown(found) + ". " + advice(name, found));
            }
        }
    }

    private static String advice(String name, List<String> found) {
        for (String other : List.of(";", "\t", "|", ",")) {
            if (found.stream().anyMatch(field -> field.contains(other) && field.contains(name))) {
                return "The separator seems to be [" + Problems.shown(other) + "]: use inputFormat "
                        + (other.equals(",") ? "csv" : "tsv with that delimiter");
            }
        }
        return "The nearest is [" + Problems.shown(Spelling.nearest(name, found)) + "]. Correct the spec, or set "
                + "skipHeaderRows if a title comes before the header";
    }
}
