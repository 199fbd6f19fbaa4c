package dev.rowan.standalone.command;

import dev.rowan.engine.error.RowanException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What the user tells {@code rowan load} about the file. Each option is one of the sampler's hints. */
final class FileOptions {
    private static final int SHOWN_CHOICES = 8;

    @Option(names = "--format", paramLabel = "csv|tsv|json|parquet|avro", description = "The file's format.")
    private @Nullable String format;

    @Option(names = "--separator", paramLabel = "TEXT", description = "What parts the fields, or the word tab.")
    private @Nullable String separator;

    @Option(names = "--quoted", arity = "1", paramLabel = "true|false", description = "Whether quotes enclose fields.")
    private @Nullable Boolean quoted;

    @Option(names = "--skip-rows", paramLabel = "N", description = "How many lines come before the header.")
    private @Nullable Long skipRows;

    @Option(names = "--columns", split = ",", paramLabel = "NAME", description = "The names, if there is no header.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--time-column", paramLabel = "NAME", description = "The column that becomes __time.")
    private @Nullable String timeColumn;

    @Option(names = "--time-format", paramLabel = "FORMAT", description = "iso, posix, millis, or a Joda-Time pattern.")
    private @Nullable String timeFormat;

    @Option(names = "--no-time", description = "Load every row at 1970-01-01.")
    private boolean noTime;

    @Option(names = "--type", paramLabel = "COLUMN=TYPE", description = "string, long, float, double, json or auto.")
    private List<String> types = new ArrayList<>();

    @Option(names = "--decimal", paramLabel = ".|,", description = "The mark before a number's fraction.")
    private @Nullable String decimal;

    @Option(names = "--null", paramLabel = "TEXT", description = "Text that stands for a missing value, such as N/A.")
    private List<String> nulls = new ArrayList<>();

    @Option(names = "--trust-sample", description = "Guess types from the first rows, and do not check the rest.")
    private boolean trustSample;

    ObjectNode hints(String table) {
        ObjectNode hints = JsonNodeFactory.instance.objectNode()
                .put("table", table)
                .put("format", format)
                .put("separator", "tab".equals(separator) || "\\t".equals(separator) ? "\t" : separator)
                .put("quoted", quoted)
                .put("skipRows", skipRows)
                .put("timeColumn", timeColumn)
                .put("timeFormat", timeFormat)
                .put("noTime", noTime)
                .put("trustSample", trustSample)
                .put("decimal", decimal);
        columns.forEach(hints.putArray("columns")::add);
        nulls.forEach(hints.putArray("nulls")::add);
        ObjectNode byColumn = hints.putObject("types");
        for (String type : types) {
            int equals = type.lastIndexOf('=');
            if (equals < 1) {
                throw RowanException.invalid("--type takes COLUMN=TYPE, not [%s]", type);
            }
            byColumn.put(type.substring(0, equals), type.substring(equals + 1));
        }
        return hints;
    }

    /** The options that would settle one of the sampler's doubts, ready to paste into a shell. */
    static String settling(JsonNode doubt) {
        String hint = doubt.path("option").asString();
        String option = "--" + switch (hint) {
            case "types" -> "type";
            case "nulls" -> "null";
            default -> hint.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
        };
        JsonNode choices = doubt.path("choices");
        return choices.isEmpty() ? option : choices.valueStream()
                .limit(SHOWN_CHOICES)
                .map(choice -> option + " " + shellWord(choice.asString()))
                .collect(Collectors.joining("  or  ", "", choices.size() > SHOWN_CHOICES ? "  or another" : ""));
    }

    private static String shellWord(String text) {
        if (text.equals("\t")) {
            return "tab";
        }
        return text.matches("[\\w/.,=:-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** The server's advice names the keys of a spec, for which this command has options. */
    static String inOptions(String message) {
        return message.replace("timestampSpec.format", "--time-format")
                .replace(
                        "Correct timestampSpec.column, or set its missingValue", "Fill it in, or correct --time-column")
                .replace("tuningConfig.maxParseExceptions", "--max-bad-rows")
                .replace("maxParseExceptions", "--max-bad-rows")
                .replace("oad the column as", "oad the column with --type as")
                .replace("samplerConfig.propose.", "");
    }
}
