package dev.rowan.segments.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.ZipArchive;
import dev.rowan.connectors.text.TextRows;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Works out a file's input format from its first bytes. */
final class FormatGuess {
    private static final int HEAD_BYTES = 256 << 10;
    private static final int ROWS = 200;
    private static final int MAX_TITLE_ROWS = 20;
    private static final List<String> SEPARATORS = List.of(",", "\t", ";", "|");
    /** JSON below a comment is still JSON, and is refused as such. */
    private static final Pattern JSON_START =
            Pattern.compile("\\s*+(?:(?:#|//|```).*+\\s*+){0,9}+(\\{|\\[\\s*+[\\[{\\]])");

    private final SamplerSpec.Hints hints;
    private final Doubts doubts;

    FormatGuess(SamplerSpec.Hints hints, Doubts doubts) {
        this.hints = hints;
        this.doubts = doubts;
    }

    /** One way to split the text, and how many rows have the commonest number of fields under it. */
    private record Split(String separator, boolean quoted, List<TextRows.Row> rows, int width, long agreeing) {}

    ObjectNode of(List<InputFile> files) {
        InputFile file = firstWithData(ZipArchive.expand(files));
        String head = head(file);
        String type = Objects.requireNonNullElseGet(hints.format(), () -> typeOf(head));
        ObjectNode format = JsonNodeFactory.instance.objectNode().put("type", type.equals("avro") ? "avro_ocf" : type);
        if (!type.equals("parquet") && !type.equals("avro") && head.indexOf('\0') >= 0) {
            throw RowanException.invalid("[%s] is not UTF-8 text, Parquet or Avro. If it is UTF-16 or a workbook, save "
                    + "it as CSV in UTF-8. If it is compressed, give its name the right ending", file.name());
        }
        if (type.equals("csv") || type.equals("tsv")) {
            describe(bestSplit(head.getBytes(UTF_8)), format);
        }
        return format;
    }

    /** Passes over the markers and checksums that export jobs leave beside their data. */
    private static InputFile firstWithData(List<InputFile> files) {
        return files.stream()
                .filter(file -> file.size() > 0)
                .min(Comparator.comparing(file -> file.name().contains("/_") || file.name().endsWith(".crc")))
                .orElseThrow(() -> RowanException.invalid("The input is empty"));
    }

    private static String head(InputFile file) {
        try (InputStream stored = file.open(); InputStream plain = file.compression().decompress(stored)) {
            byte[] bytes = plain.readNBytes(HEAD_BYTES);
            String text = new String(bytes, UTF_8);
            int end = bytes.length == HEAD_BYTES && text.contains("\n") ? text.lastIndexOf('\n') : text.length();
            return text.substring(text.startsWith("\uFEFF") ? 1 : 0, end);
        } catch (IOException e) {
            throw RowanException.invalid("Cannot read [%s]: %s", file.name(), e);
        }
    }

    private static String typeOf(String head) {
        if (head.startsWith("PAR1") && head.indexOf('\0') >= 0) {
            return "parquet";
        }
        if (head.startsWith("Obj\u0001")) {
            return "avro";
        }
        return JSON_START.matcher(head).lookingAt() ? "json" : "csv";
    }

    private Split bestSplit(byte[] text) {
        String given = hints.separator() == null && "tsv".equals(hints.format()) ? "\t" : hints.separator();
        Comparator<Split> bestFirst =
                Comparator.comparingLong(Split::agreeing).thenComparingInt(Split::width).reversed();
        List<Split> splits = (given == null ? SEPARATORS : List.of(given)).stream()
                .map(separator -> split(text, separator))
                .sorted(bestFirst)
                .toList();
        Split best = splits.getFirst();
        List<String> tied = splits.stream()
                .filter(other -> best.agreeing() > 0 && bestFirst.compare(best, other) == 0)
                .map(Split::separator)
                .toList();
        if (tied.size() > 1) {
            doubts.ask("More than one separator splits the lines evenly", "separator", tied);
        }
        return best;
    }

    /** Some programs write tabs between fields and never quote, so that a field may start with a plain quote. */
    private Split split(byte[] text, String separator) {
        Split split = split(text, separator, Objects.requireNonNullElse(hints.quoted(), true));
        if (hints.quoted() != null || separator.equals(",") || separator.equals(";")) {
            return split;
        }
        Split plain = split(text, separator, false);
        return plain.agreeing() > split.agreeing() && plain.agreeing() == plain.rows().size() ? plain : split;
    }

    private Split split(byte[] text, String separator, boolean quoted) {
        long skipped = Objects.requireNonNullElse(hints.skipRows(), 0L);
        List<TextRows.Row> rows =
                TextRows.split(
                        text, new InputFormatSpec.Delimited(separator, "", quoted, List.of(), skipped, false), ROWS);
        int width = commonest(rows, row -> row.fields().size());
        long agreeing = width < 2 ? 0 : rows.stream().filter(row -> row.fields().size() == width).count();
        return new Split(separator, quoted, rows, width, agreeing);
    }

    private static int commonest(List<TextRows.Row> rows, Function<TextRows.Row, Integer> measure) {
        return rows.stream().collect(Collectors.groupingBy(measure, Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private void describe(Split split, ObjectNode format) {
        if (split.separator().equals(",") && split.quoted()) {
            format.put("type", "csv");
        } else {
            format.put("type", "tsv").put("delimiter", split.separator()).put("quoted", split.quoted());
        }
        if (hints.columns().isEmpty()) {
            format.put("findColumnsFromHeader", true);
        } else {
            hints.columns().forEach(format.putArray("columns")::add);
        }
        long skipped = Objects.requireNonNullElseGet(
                hints.skipRows(), () -> hints.columns().isEmpty() ? (long) titleLines(split.rows()) : 0L);
        if (skipped > 0) {
            format.put("skipHeaderRows", skipped);
        }
    }

    /** The header is the first row that is as wide as most, and mostly filled. */
    private int titleLines(List<TextRows.Row> rows) {
        int width = commonest(rows, TextRows.Row::usedWidth);
        TextRows.Row header = rows.stream()
                .limit(MAX_TITLE_ROWS + 1)
                .filter(row -> row.usedWidth() >= width)
                .filter(row -> 2 * row.fields().stream().filter(field -> !field.isBlank()).count() >= width)
                .findFirst()
                .orElse(null);
        if (header == null || header.equals(rows.getFirst())) {
            return 0;
        }
        doubts.note("Line %d is taken for the header, and what comes before it for a title"
                .formatted(header.linesBefore() + 1), "skipRows", List.of("0"));
        return header.linesBefore();
    }
}
