package dev.rowan.contracts.spec;

import dev.rowan.engine.error.RowanException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** One JSON object of a spec. Every complaint names the field by its whole path; a null counts as absent. */
public record SpecObject(JsonNode json, String path) {
    public SpecObject {
        if (!json.isObject()) {
            throw RowanException.invalid("%s must be a JSON object", path.isEmpty() ? "The body" : "[" + path + "]");
        }
    }

    /** Refuses any key but these, which are separated by white space. */
    public SpecObject allow(String keys) {
        List<String> known = List.of(keys.strip().split("\\s+"));
        for (String key : json.propertyNames()) {
            if (!known.contains(key)) {
                throw RowanException.invalid(
                        "Unknown key [%s]. Did you mean [%s]?", pathOf(key), Spelling.nearest(key, known));
            }
        }
        return this;
    }

    /** Refuses keys that ask for something that Rowan does not do. An empty or false value asks for nothing. */
    SpecObject refuse(String key, String advice) {
        JsonNode value = json.path(key);
        boolean idle = value.isContainer() ? value.isEmpty() : value.isBoolean() && !value.booleanValue();
        if (has(key) && !idle) {
            throw invalid(key, "is not supported. " + advice);
        }
        return this;
    }

    boolean has(String key) {
        return json.hasNonNull(key);
    }

    @Nullable JsonNode node(String key) {
        return has(key) ? json.get(key) : null;
    }

    public SpecObject object(String key) {
        return new SpecObject(required(key), pathOf(key));
    }

    public SpecObject objectOrEmpty(String key) {
        return has(key) ? object(key) : new SpecObject(JsonNodeFactory.instance.objectNode(), pathOf(key));
    }

    String text(String key) {
        return textOf(required(key), key);
    }

    String text(String key, String otherwise) {
        return has(key) ? text(key) : otherwise;
    }

    /** Reads the text with a parser whose refusals name no field. */
    <T> T parse(String key, Function<String, T> parser) {
        String text = text(key);
        try {
            return parser.apply(text);
        } catch (RowanException e) {
            throw invalid(key, "cannot be read. " + e.getMessage());
        }
    }

    String name(String key) {
        String name = text(key);
        if (name.isEmpty()) {
            throw invalid(key, "must not be empty");
        }
        return name;
    }

    /** One of the choices, in their spelling, whatever the case that it was given in. */
    String choice(String key, @Nullable String otherwise, String... choices) {
        String value = otherwise == null ? text(key) : text(key, otherwise);
        for (String choice : choices) {
            if (choice.equalsIgnoreCase(value)) {
                return choice;
            }
        }
        throw invalid(key, "cannot be [" + value + "]. Use one of " + List.of(choices));
    }

    public boolean flag(String key, boolean otherwise) {
        return choice(key, String.valueOf(otherwise), "true", "false").equals("true");
    }

    long number(String key, long least, long otherwise) {
        if (!has(key)) {
            return otherwise;
        }
        String complaint = "must be a whole number of at least " + least + ", not [" + text(key) + "]";
        try {
            long number = Long.parseLong(text(key));
            if (number < least) {
                throw invalid(key, complaint);
            }
            return number;
        } catch (NumberFormatException _) {
            throw invalid(key, complaint);
        }
    }

    List<JsonNode> list(String key) {
        if (!has(key)) {
            return List.of();
        }
        if (!json.get(key).isArray()) {
            throw invalid(key, "must be a list");
        }
        return List.copyOf(json.get(key).values());
    }

    public List<String> texts(String key) {
        return list(key).stream().map(element -> textOf(element, key)).toList();
    }

    List<SpecObject> objects(String key) {
        List<JsonNode> elements = list(key);
        return IntStream.range(0, elements.size()).mapToObj(i -> element(key, i, elements.get(i))).toList();
    }

    SpecObject element(String key, int index, JsonNode element) {
        return new SpecObject(element, pathOf(key) + "[" + index + "]");
    }

    public RowanException invalid(String key, String complaint) {
        return RowanException.invalid("[%s] %s", pathOf(key), complaint);
    }

    private JsonNode required(String key) {
        if (!has(key)) {
            throw invalid(key, "is required");
        }
        return json.get(key);
    }

    private String textOf(JsonNode value, String key) {
        if (value.isContainer() || value.isNull()) {
            throw invalid(key, "must be a single value");
        }
        return value.asString();
    }

    private String pathOf(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }
}
