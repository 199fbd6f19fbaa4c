package dev.rowan.contracts.spec;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.rowan.engine.function.json.JsonPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Fields that are picked out of nested input.
 *
 * @param useFieldDiscovery whether the input's own top-level fields can be discovered as dimensions too
 */
public record FlattenSpec(boolean useFieldDiscovery, List<Flat> fields) {
    public static final FlattenSpec NONE = new FlattenSpec(true, List.of());
    private static final int MAX_PATH_LENGTH = 1000;
    private static final String STEP = "(?:\\.[^.\\[\\]()*, ]+|\\['[^'\\\\]*'\\]|\\[-?\\d{1,9}\\])";
    private static final Pattern PLAIN_PATH = Pattern.compile("\\$" + STEP + "+");
    private static final Pattern FIRST_STEP = Pattern.compile("(\\$" + STEP + ")[.\\[][^$]*");
    private static final Pattern JQ_STEP = Pattern.compile(
            "(?:\\.([A-Za-z_]\\w*)|\\.\"([^\"\\\\]*)\"|\\.?\\[\"([^\"\\\\]*)\"\\]|\\.?\\[(-?\\d{1,9})\\])\\??");

    /**
     * @param start leads to the value, or where there is a query, to a part of the record that holds all it reads
     * @param query a JSONPath with wildcards, filters or functions
     */
    public record Flat(String name, JsonPath start, @Nullable String query) {}

    static FlattenSpec parse(SpecObject format) {
        SpecObject spec = format.objectOrEmpty("flattenSpec").allow("useFieldDiscovery fields");
        List<JsonNode> listed = spec.list("fields");
        Map<String, Flat> fields = new LinkedHashMap<>();
        for (int i = 0; i < listed.size(); i++) {
            JsonNode entry = listed.get(i);
            JsonNode object = entry.isString() ? JsonNodeFactory.instance.objectNode().set("name", entry) : entry;
            Flat flat = flat(spec.element("fields", i, object).allow("type name expr nodes"));
            if (fields.put(flat.name(), flat) != null) {
                throw spec.invalid("fields", "has two named [" + flat.name() + "]");
            }
        }
        return new FlattenSpec(spec.flag("useFieldDiscovery", true), List.copyOf(fields.values()));
    }

    private static Flat flat(SpecObject field) {
        String name = field.name("name");
        return switch (field.choice("type", "root", "root", "path", "jq", "tree")) {
            case "path" -> path(name, field);
            case "jq" -> new Flat(name, jq(field), null);
            case "tree" -> {
                if (field.texts("nodes").isEmpty()) {
                    throw field.invalid("nodes", "is required");
                }
                yield new Flat(name, members(field.texts("nodes")), null);
            }
            default -> new Flat(name, members(List.of(field.text("expr", name))), null);
        };
    }

    private static JsonPath members(List<String> names) {
        return new JsonPath(names.stream().<JsonPath.Step>map(JsonPath.Member::new).toList());
    }

    private static Flat path(String name, SpecObject field) {
        String text = field.name("expr").strip();
        String path = text.startsWith("$") ? text : "$." + text;
        if (path.length() > MAX_PATH_LENGTH) {
            throw field.invalid("expr", "is longer than " + MAX_PATH_LENGTH + " characters");
        }
        if (PLAIN_PATH.matches(path)) {
            return new Flat(name, JsonPath.parse(path), null);
        }
        // The library would match it by backtracking, which can take for ever.
        if (path.contains("=~")) {
            throw field.invalid("expr", "cannot hold a regular expression. Use regexp_like in a transform");
        }
        Matcher first = FIRST_STEP.matcher(path);
        return new Flat(name, JsonPath.parse(first.matches() ? requireNonNull(first.group(1)) : "$"), path);
    }

    private static JsonPath jq(SpecObject field) {
        List<JsonPath.Step> steps = new ArrayList<>();
        for (String rest = field.name("expr").strip(); !rest.isEmpty(); ) {
            Matcher step = JQ_STEP.matcher(rest);
            if (!step.lookingAt() || rest.length() > MAX_PATH_LENGTH) {
                throw field.invalid("expr", "must be a jq path such as .a.b[0]. For more, use the type [path] or a "
                        + "transform");
            }
            String name = step.group(1) != null ? step.group(1) : step.group(2) != null ? step.group(2) : step.group(3);
            steps.add(name == null ? new JsonPath.Item(Integer.parseInt(step.group(4))) : new JsonPath.Member(name));
            rest = rest.substring(step.end());
        }
        return new JsonPath(List.copyOf(steps));
    }
}
