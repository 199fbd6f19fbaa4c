package dev.rowan.planner.sql.external;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.spec.ExternalTable;
import dev.rowan.contracts.spec.Spelling;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns the arguments of {@code EXTERN}, or of a function for one kind of source, into the JSON of a native spec. */
public final class TableFunctions {
    public static final List<String> NAMES = List.of("EXTERN", "INLINE", "LOCALFILES", "HTTP", "S3");
    public static final Set<String> SECRETS = Set.of("password", "accessKeyId", "secretAccessKey", "sessionToken");

    private static final List<String> EXTERN = List.of("inputSource", "inputFormat", "signature");
    private static final List<String> FORMAT = List.of(
            "format", "delimiter", "listDelimiter", "skipRows", "findColumnsFromHeader", "keepNulls",
            "assumeNewlineDelimited", "useJsonNodeReader");
    private static final Map<String, List<String>> SOURCES = Map.of(
            "INLINE", List.of("data"),
            "LOCALFILES", List.of("baseDir", "filter", "files"),
            "HTTP", List.of("uris", "userName", "password"),
            "S3", List.of(
                    "uris", "prefixes", "bucket", "paths", "objectGlob", "accessKeyId", "secretAccessKey",
                    "sessionToken"));
    private static final Map<String, String> SPEC_KEYS = Map.of(
            "format", "type",
            "skipRows", "skipHeaderRows",
            "keepNulls", "keepNullColumns",
            "userName", "httpAuthenticationUsername",
            "password", "httpAuthenticationPassword");
    private static final Set<String> LISTS = Set.of("data", "files", "uris", "prefixes", "paths");
    private static final JsonMapper JSON = JsonMapper.shared();

    private TableFunctions() {}

    /** The argument's name as it is spelt here, whatever the case that it was given in. */
    public static String argumentNamed(String function, String name) {
        List<String> known = function.equals("EXTERN")
                ? EXTERN
                : Stream.concat(requireNonNull(SOURCES.get(function)).stream(), FORMAT.stream()).toList();
        return known.stream().filter(name::equalsIgnoreCase).findFirst().orElseThrow(() -> RowanException.invalid(
                "%s has no argument [%s]. Did you mean [%s]?", function, name, Spelling.nearest(name, known)));
    }

    public static String argumentAt(String function, int index) {
        if (!function.equals("EXTERN")) {
            throw RowanException.invalid("%s takes its arguments by name, as in format => 'csv'", function);
        }
        if (index >= EXTERN.size()) {
            throw RowanException.invalid("EXTERN takes only the arguments %s", EXTERN);
        }
        return EXTERN.get(index);
    }

    /** @param extended the columns that follow the call, if any */
    public static ExternalInput resolve(
            String function,
            Map<String, Object> arguments,
            List<Field> extended,
            Map<String, @Nullable Object> context) {
        if (arguments.containsKey("signature") && !extended.isEmpty()) {
            throw RowanException.invalid("Declare the columns in the signature or with EXTEND, but not in both");
        }
        List<Field> columns = arguments.containsKey("signature") ? signature(json(arguments, "signature")) : extended;
        boolean extern = function.equals("EXTERN");
        JsonNode source = extern ? json(arguments, "inputSource") : source(function, arguments);
        if (!extern && !arguments.containsKey("format")) {
            throw RowanException.invalid("%s needs the argument [format]", function);
        }
        JsonNode format = !extern
                ? copy(arguments, FORMAT)
                : arguments.containsKey("inputFormat") ? json(arguments, "inputFormat") : JSON.nullNode();
        boolean delimited = Stream.of("csv", "tsv").anyMatch(format.path("type").asString("")::equalsIgnoreCase);
        if (!extern && delimited) {
            columns.stream().map(Field::name).forEach(((ObjectNode) format).putArray("columns")::add);
        }
        long tolerated = ContextKeys.number(context, "maxParseExceptions", -1, 0);
        return new ExternalInput(
                new ExternalTable(source, format, tolerated < 0 ? Long.MAX_VALUE : tolerated), columns);
    }

    private static JsonNode json(Map<String, Object> arguments, String name) {
        if (!(arguments.get(name) instanceof String text)) {
            throw RowanException.invalid("EXTERN needs its [%s] as JSON in a string", name);
        }
        try {
            return JSON.readTree(text);
        } catch (JacksonException e) {
            // The parser's own message may quote a secret.
            long offset = e.getLocation() == null ? 0 : e.getLocation().getCharOffset();
            throw RowanException.invalid("The [%s] of EXTERN is not valid JSON, near its character %d", name, offset);
        }
    }

    private static List<Field> signature(JsonNode columns) {
        List<Field> fields = new ArrayList<>();
        for (JsonNode column : columns) {
            if (!column.path("name").isString() || !column.path("type").isString()) {
                throw RowanException.invalid("The signature must be a list of objects with a [name] and a [type]");
            }
            fields.add(new Field(column.get("name").asString(), DataType.parse(column.get("type").asString())));
        }
        return fields;
    }

    private static ObjectNode source(String function, Map<String, Object> arguments) {
        ObjectNode source = copy(arguments, requireNonNull(SOURCES.get(function)));
        source.put("type", function.equals("LOCALFILES") ? "local" : function.toLowerCase(Locale.ROOT));
        if (source.has("data")) {
            source.put("data", String.join("\n", texts(arguments, "data")));
        }
        if (source.has("baseDir") && source.has("files") && !source.has("filter")) {
            String folder = source.remove("baseDir").asString("");
            ArrayNode files = source.putArray("files");
            texts(arguments, "files").forEach(file -> files.add(file.startsWith("/") ? file : folder + "/" + file));
        }
        if (source.has("bucket") && source.has("paths")) {
            ArrayNode objects = source.putArray("objects");
            for (String path : texts(arguments, "paths")) {
                objects.addObject().put("path", path).set("bucket", source.get("bucket"));
            }
            source.remove(List.of("bucket", "paths"));
        }
        for (String credential : List.of("accessKeyId", "secretAccessKey", "sessionToken")) {
            if (source.has(credential)) {
                source.withObjectProperty("properties").set(credential, source.remove(credential));
            }
        }
        return source;
    }

    private static ObjectNode copy(Map<String, Object> arguments, List<String> names) {
        ObjectNode spec = JSON.createObjectNode();
        for (String name : names) {
            Object value = LISTS.contains(name) ? texts(arguments, name) : arguments.get(name);
            if (arguments.containsKey(name)) {
                spec.set(SPEC_KEYS.getOrDefault(name, name), JSON.valueToTree(value));
            }
        }
        return spec;
    }

    private static List<String> texts(Map<String, Object> arguments, String name) {
        Object value = arguments.getOrDefault(name, List.of());
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        if (!items.stream().allMatch(String.class::isInstance)) {
            throw RowanException.invalid("The argument [%s] must be a string or an array of strings", name);
        }
        return items.stream().map(String.class::cast).toList();
    }
}
