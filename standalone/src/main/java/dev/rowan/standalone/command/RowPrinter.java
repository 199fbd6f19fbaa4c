package dev.rowan.standalone.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Prints a query's rows as they arrive. */
public enum RowPrinter {
    /** Aligned columns, with numbers to the right. */
    TABLE {
        @Override
        public void print(List<String> names, Iterator<JsonNode> rows, PrintStream out) {
            List<JsonNode> first = new ArrayList<>();
            while (first.size() < MEASURED_ROWS && rows.hasNext()) {
                first.add(rows.next());
            }
            int[] widths = new int[names.size()];
            boolean[] numeric = new boolean[names.size()];
            for (int column = 0; column < widths.length; column++) {
                widths[column] = widthOf(Terminal.safe(names.get(column)));
                for (JsonNode row : first) {
                    widths[column] = Math.max(widths[column], Math.min(widthOf(shown(row.path(column))), MAX_WIDTH));
                    numeric[column] |= row.path(column).isNumber();
                }
            }
            out.println(aligned(names.stream().map(Terminal::safe).toList(), widths, numeric));
            out.println(aligned(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths, numeric));
            Function<JsonNode, String> line = row -> aligned(cells(row, RowPrinter::shown), widths, numeric);
            long count = printAll(first.iterator(), line, out) + printAll(rows, line, out);
            out.printf(Locale.ROOT, "(%,d %s)%n", count, count == 1 ? "row" : "rows");
        }
    },
    /** RFC 4180, with a header. Null is an empty field, and the empty string a pair of quotes. */
    CSV {
        @Override
        public void print(List<String> names, Iterator<JsonNode> rows, PrintStream out) {
            out.println(names.stream().map(RowPrinter::csvText).collect(Collectors.joining(",")));
            printAll(rows, row -> String.join(",", cells(row, RowPrinter::csvField)), out);
        }
    },
    /** An array with an object on each line. */
    JSON {
        @Override
        public void print(List<String> names, Iterator<JsonNode> rows, PrintStream out) {
            List<String> keys = names.stream().map(name -> JsonMapper.shared().writeValueAsString(name) + ":").toList();
            out.println("[");
            printAll(rows, row -> {
                StringBuilder line = new StringBuilder("{");
                for (int column = 0; column < keys.size(); column++) {
                    appendJson(row.path(column), line.append(column > 0 ? "," : "").append(keys.get(column)));
                }
                return Terminal.safe(line.append(rows.hasNext() ? "}," : "}").toString());
            }, out);
            out.println("]");
        }
    };

    /** Later rows keep these rows' widths, so that a result of any size streams. */
    private static final int MEASURED_ROWS = 1000;
    /** A longer value is printed whole, but does not widen the other rows. */
    private static final int MAX_WIDTH = 80;
    private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf(",;\"\t\r\n");

    /** @param rows arrays with a value for each name */
    public abstract void print(List<String> names, Iterator<JsonNode> rows, PrintStream out);

    /** Stops once nobody reads the output any more, as after {@code | head}. */
    private static long printAll(Iterator<JsonNode> rows, Function<JsonNode, String> line, PrintStream out) {
        long count = 0;
        while (rows.hasNext() && (count % MEASURED_ROWS > 0 || !out.checkError())) {
            out.writeBytes(line.apply(rows.next()).getBytes(UTF_8));
            out.write('\n');
            count++;
        }
        return count;
    }

    private static List<String> cells(JsonNode row, Function<JsonNode, String> cell) {
        List<String> cells = new ArrayList<>(row.size());
        row.forEach(value -> cells.add(cell.apply(value)));
        return cells;
    }

    /** A node's own text sets up a writer for each value, so only lists and objects use it. */
    private static String textOf(JsonNode value) {
        return value.isContainer() ? value.toString() : value.asString();
    }

    private static void appendJson(JsonNode value, StringBuilder line) {
        if (value.isString()) {
            JsonStringEncoder.getInstance().quoteAsString(value.asString(), line.append('"'));
            line.append('"');
        } else {
            line.append(value.isNull() ? "null" : textOf(value));
        }
    }

    private static String shown(JsonNode value) {
        return value.isNull() ? "NULL" : Terminal.safe(textOf(value));
    }

    private static int widthOf(String text) {
        return Terminal.isPrintableAscii(text) ? text.length() : text.codePoints().map(RowPrinter::widthOf).sum();
    }

    private static int widthOf(int character) {
        if (Character.getType(character) == Character.NON_SPACING_MARK) {
            return 0;
        }
        boolean kanaOrHangul =
                (character >= 0x3000 && character <= 0x30FF) || (character >= 0xAC00 && character <= 0xD7A3);
        return kanaOrHangul || Character.isIdeographic(character) || Character.isEmojiPresentation(character) ? 2 : 1;
    }

    private static String aligned(List<String> cells, int[] widths, boolean[] toRight) {
        StringJoiner line = new StringJoiner("  ");
        for (int column = 0; column < cells.size(); column++) {
            String padding = " ".repeat(Math.max(widths[column] - widthOf(cells.get(column)), 0));
            line.add(toRight[column] ? padding + cells.get(column) : cells.get(column) + padding);
        }
        return line.toString().stripTrailing();
    }

    private static String csvField(JsonNode value) {
        if (value.isNull()) {
            return "";
        }
        return value.isNumber() ? textOf(value) : csvText(textOf(value));
    }

    /** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
    private static String csvText(String text) {
        String start = text.stripLeading();
        boolean likeFormula = !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0;
        boolean overwrites = text.indexOf('\r') >= 0 && text.matches("(?s).*\r(?!\n).*");
        String safe = Terminal.safe(text, overwrites ? "\t\n" : "\t\n\r");
        String inert = likeFormula ? "'" + safe : safe;
        boolean needsQuotes = inert.isEmpty() || NEEDS_QUOTES.matchesAnyOf(inert);
        return needsQuotes ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }
}
