package dev.rowan.standalone.command;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
            Function<JsonNode, String> line =
                    row -> aligned(row.valueStream().map(RowPrinter::shown).toList(), widths, numeric);
            long count = printAll(first.iterator(), line, out) + printAll(rows, line, out);
            out.printf(Locale.ROOT, "(%,d %s)%n", count, count == 1 ? "row" : "rows");
        }
    },
    /** RFC 4180, with a header. Null is an empty field, and the empty string a pair of quotes. */
    CSV {
        @Override
        public void print(List<String> names, Iterator<JsonNode> rows, PrintStream out) {
            out.println(names.stream().map(RowPrinter::csvText).collect(Collectors.joining(",")));
            printAll(rows, row -> row.valueStream().map(RowPrinter::csvField).collect(Collectors.joining(",")), out);
        }
    },
    /** An array with an object on each line. */
    JSON {
        @Override
        public void print(List<String> names, Iterator<JsonNode> rows, PrintStream out) {
            List<String> keys = names.stream().map(name -> JsonMapper.shared().writeValueAsString(name) + ":").toList();
            out.println("[");
            printAll(rows, row -> Terminal.safe(IntStream.range(0, keys.size())
                    .mapToObj(column -> keys.get(column) + row.path(column))
                    .collect(Collectors.joining(",", "{", rows.hasNext() ? "}," : "}"))), out);
            out.println("]");
        }
    };

    /** Later rows keep these rows' widths, so that a result of any size streams. */
    private static final int MEASURED_ROWS = 1000;
    /** A longer value is printed whole, but does not widen the other rows. */
    private static final int MAX_WIDTH = 80;

    /** @param rows arrays with a value for each name */
    public abstract void print(List<String> names, Iterator<JsonNode> rows, PrintStream out);

    /** Stops once nobody reads the output any more, as after {@code | head}. */
    private static long printAll(Iterator<JsonNode> rows, Function<JsonNode, String> line, PrintStream out) {
        long count = 0;
        while (rows.hasNext() && (count % MEASURED_ROWS > 0 || !out.checkError())) {
            out.println(line.apply(rows.next()));
            count++;
        }
        return count;
    }

    private static String textOf(JsonNode value) {
        return value.isString() ? value.asString() : value.toString();
    }

    private static String shown(JsonNode value) {
        return value.isNull() ? "NULL" : Terminal.safe(textOf(value));
    }

    private static int widthOf(String text) {
        return text.codePoints().map(RowPrinter::widthOf).sum();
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
        return value.isNumber() ? value.toString() : csvText(textOf(value));
    }

    /** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
    private static String csvText(String text) {
        String start = text.stripLeading();
        boolean likeFormula = !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0;
        String inert =
                (likeFormula ? "'" : "") + Terminal.safe(text, "\t\n" + (text.matches("(?s).*\r(?!\n).*") ? "" : "\r"));
        boolean needsQuotes = inert.isEmpty() || inert.chars().anyMatch(next -> ",;\"\t\r\n".indexOf(next) >= 0);
        return needsQuotes ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }
}
