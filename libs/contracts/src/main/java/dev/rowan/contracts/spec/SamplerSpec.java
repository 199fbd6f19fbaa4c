package dev.rowan.contracts.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request to the sampler: a task that may lack its input format and its data schema, which are then proposed.
 *
 * @param task a copy, without the sampler's own settings
 */
public record SamplerSpec(ObjectNode task, InputSourceSpec source, int rows, long timeoutMillis, Hints hints) {
    public static final String PATH = "/druid/indexer/v1/sampler";

    private static final int DEFAULT_ROWS = 200;
    private static final int MAX_ROWS = 5000;
    private static final long DEFAULT_TIMEOUT_MILLIS = 30_000;
    /** Less than the front door waits for a segment node. */
    private static final long MAX_TIMEOUT_MILLIS = 50_000;

    /**
     * What the user knows of a file. Whatever is null or empty is worked out from the file.
     *
     * @param columns the names, for a file without a header
     * @param decimal the mark before a number's fraction
     * @param nulls texts that stand for a missing value
     * @param trustSample whether guesses may rest on the first rows alone
     */
    public record Hints(
            String table,
            @Nullable String format,
            @Nullable String separator,
            @Nullable Boolean quoted,
            @Nullable Long skipRows,
            List<String> columns,
            boolean noTime,
            @Nullable String timeColumn,
            @Nullable String timeFormat,
            Map<String, String> types,
            @Nullable String decimal,
            List<String> nulls,
            boolean trustSample) {}

    /** The request's {@code samplerConfig}. */
    public record Config(int rows, long timeoutMillis, Hints hints) {
        static Config parse(SpecObject request) {
            SpecObject config = request.objectOrEmpty("samplerConfig")
                    .allow("numRows timeoutMs maxBytesInMemory maxClientResponseBytes propose");
            long rows = config.number("numRows", 1, DEFAULT_ROWS);
            if (rows > MAX_ROWS) {
                throw config.invalid("numRows", "must be at most " + MAX_ROWS);
            }
            long timeout = config.number("timeoutMs", 0, DEFAULT_TIMEOUT_MILLIS);
            return new Config((int) rows, timeout == 0 ? MAX_TIMEOUT_MILLIS : Math.min(timeout, MAX_TIMEOUT_MILLIS),
                    SamplerSpec.hints(config.objectOrEmpty("propose")));
        }
    }

    public static SamplerSpec parse(JsonNode json) {
        SpecObject request = new SpecObject(json, "");
        Config config = Config.parse(request);
        InputSourceSpec source =
                InputSourceParser.parse(request.object("spec").object("ioConfig").object("inputSource"));
        ObjectNode task = (ObjectNode) json.deepCopy();
        task.remove("samplerConfig");
        return new SamplerSpec(task, source, config.rows(), config.timeoutMillis(), config.hints());
    }

    /** The task's input format, as it stands now. */
    public InputFormatSpec format() {
        return InputFormatParser.parse(new SpecObject(task.path("spec").path("ioConfig"), "spec.ioConfig"), source);
    }

    private static Hints hints(SpecObject hints) {
        hints.allow("table format separator quoted skipRows columns noTime timeColumn timeFormat types decimal nulls "
                + "trustSample");
        SpecObject given = hints.objectOrEmpty("types");
        Map<String, String> types = new LinkedHashMap<>();
        for (String column : given.json().propertyNames()) {
            types.put(column, given.choice(column, null, "string", "long", "float", "double", "json", "auto"));
        }
        if (hints.flag("noTime", false) && (hints.has("timeColumn") || hints.has("timeFormat"))) {
            throw hints.invalid("noTime", "cannot be given together with a time column or format");
        }
        return new Hints(
                hints.text("table", "sample"),
                hints.has("format") ? hints.choice("format", null, "csv", "tsv", "json", "parquet", "avro") : null,
                hints.has("separator") ? hints.name("separator") : null,
                hints.has("quoted") ? hints.flag("quoted", true) : null,
                hints.has("skipRows") ? hints.number("skipRows", 0, 0) : null,
                hints.texts("columns"),
                hints.flag("noTime", false),
                hints.has("timeColumn") ? hints.name("timeColumn") : null,
                hints.has("timeFormat") ? hints.name("timeFormat") : null,
                types,
                hints.has("decimal") ? hints.choice("decimal", null, ".", ",") : null,
                hints.texts("nulls"),
                hints.flag("trustSample", false));
    }
}
