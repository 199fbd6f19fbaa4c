package dev.rowan.planner.nativequery;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.DruidExpression;
import dev.rowan.planner.expression.Scope;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A part of a JSON request, with the path that leads to it. It reads as leniently as Druid does: null is absent,
 * scalars are coerced, a lone value is a list of one, and unknown fields are ignored. Each refusal names the path.
 */
public final class Clause {
    private static final String PATH = "path";
    private static final int MAX_DEPTH = 400;
    private static final int SHOWN_LENGTH = 100;

    private final JsonNode json;
    private final @Nullable Clause parent;
    /** A field's name or an item's index. The path is put together only for an error. */
    private final Object step;
    private final int depth;

    private Clause(JsonNode json, @Nullable Clause parent, Object step) {
        this.json = json;
        this.parent = parent;
        this.step = step;
        this.depth = parent == null ? 0 : parent.depth + 1;
        if (depth > MAX_DEPTH) {
            throw RowanException.invalid("The request has more than %d levels of nesting", MAX_DEPTH);
        }
    }

    /** The path is empty for a whole request. */
    public static Clause of(@Nullable JsonNode json, String path) {
        return new Clause(json == null ? MissingNode.getInstance() : json, null, path);
    }

    public JsonNode json() {
        return json;
    }

    public boolean isPresent() {
        return !json.isMissingNode() && !json.isNull();
    }

    public boolean isObject() {
        return json.isObject();
    }

    public boolean isList() {
        return json.isArray();
    }

    public Clause get(String field) {
        checkObject();
        return new Clause(json.path(field), this, field);
    }

    /** The field, or where it is absent, the one with its older name. */
    public Clause get(String field, String olderName) {
        return !get(field).isPresent() && get(olderName).isPresent() ? get(olderName) : get(field);
    }

    public Clause required() {
        if (!isPresent()) {
            throw invalid("A value is required");
        }
        return this;
    }

    public String type() {
        return required().get("type").text();
    }

    /** No items where it is absent. */
    public List<Clause> items() {
        if (!isList()) {
            return isPresent() ? List.of(this) : List.of();
        }
        List<Clause> items = new ArrayList<>(json.size());
        for (JsonNode item : json) {
            items.add(new Clause(item, this, items.size()));
        }
        return items;
    }

    public <T> List<T> map(Function<Clause, T> reader) {
        List<T> results = new ArrayList<>();
        for (Clause item : items()) {
            results.add(reader.apply(item));
        }
        return results;
    }

    /** This clause, unless it is a list of fewer items. */
    public Clause atLeast(int count) {
        if (required().items().size() < count) {
            throw invalid(count == 1 ? "It must not be empty" : "It needs at least " + count + " items");
        }
        return this;
    }

    public String text() {
        if (!required().json.isValueNode()) {
            throw mustBe("a string");
        }
        return json.asString();
    }

    public String text(String fallback) {
        return isPresent() ? text() : fallback;
    }

    public @Nullable String textOrNull() {
        return isPresent() ? text() : null;
    }

    public boolean flag(boolean fallback) {
        return switch (text(Boolean.toString(fallback)).toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw mustBe("true or false");
        };
    }

    public double number() {
        try {
            return json.isNumber() ? json.doubleValue() : Double.parseDouble(text());
        } catch (NumberFormatException | JacksonException _) {
            throw mustBe("a number");
        }
    }

    public long whole() {
        try {
            return new BigDecimal(text()).longValueExact();
        } catch (NumberFormatException | ArithmeticException _) {
            throw mustBe("a whole number");
        }
    }

    public long whole(long fallback) {
        return isPresent() ? whole() : fallback;
    }

    public long wholeFrom(long least) {
        if (whole() < least) {
            throw mustBe("at least " + least);
        }
        return whole();
    }

    public long wholeFrom(long least, long fallback) {
        return isPresent() ? wholeFrom(least) : fallback;
    }

    /** The option that this names in any case, or the first where it is absent. */
    public String oneOf(String... options) {
        String chosen = text(options[0]);
        for (String option : options) {
            if (option.equalsIgnoreCase(chosen)) {
                return option;
            }
        }
        throw mustBe("one of " + Arrays.toString(options));
    }

    public DataType dataType() {
        return parse(DataType::parse);
    }

    public Expr expression(Scope scope) {
        return parse(text -> DruidExpression.parse(text).bind(scope));
    }

    /** The value boxed as a JSON column holds it. */
    public @Nullable Object value() {
        if (isObject()) {
            return members();
        }
        if (isList()) {
            List<@Nullable Object> values = new ArrayList<>();
            items().forEach(item -> values.add(item.value()));
            return values;
        }
        if (json.isIntegralNumber() && json.canConvertToLong()) {
            return json.longValue();
        }
        if (json.isNumber()) {
            return number();
        }
        return json.isBoolean() ? json.booleanValue() : textOrNull();
    }

    /** The names of an object's fields; none where it is absent. */
    public Collection<String> names() {
        checkObject();
        return json.propertyNames();
    }

    public Map<String, @Nullable Object> members() {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        names().forEach(name -> members.put(name, get(name).value()));
        return members;
    }

    /** An object of strings, without the members that are null. */
    public Map<String, String> entries() {
        Map<String, String> entries = new LinkedHashMap<>();
        for (String key : required().names()) {
            Clause value = get(key);
            if (value.isPresent()) {
                entries.put(key, value.text());
            }
        }
        return entries;
    }

    /** Reads the text with a parser whose refusals know no path. */
    public <T> T parse(Function<String, T> parser) {
        return blame(() -> parser.apply(text()));
    }

    /** Runs a step, and adds this path to any refusal that has none yet. */
    public <T> T blame(Supplier<T> work) {
        try {
            return work.get();
        } catch (RowanException e) {
            boolean unplaced = e.category() == RowanException.Category.INVALID_INPUT && !e.context().containsKey(PATH);
            throw unplaced ? invalid(e.getMessage()) : e;
        }
    }

    public RowanException invalid(String problem) {
        String path = path();
        String message = (path.isEmpty() ? "Invalid request: " : "Invalid [" + path + "]: ") + problem;
        return new RowanException(RowanException.Category.INVALID_INPUT, message, Map.of(PATH, path), null);
    }

    /** Refuses this object's {@code type}, which is not one of the given family that Rowan runs. */
    public RowanException unknownType(String family) {
        String type = type();
        return get("type").invalid(switch (type) {
            case "javascript" -> "The [javascript] " + family + " is not supported, as Rowan runs no code from a"
                    + " request. Use an expression";
            case "spatial" -> "The [spatial] " + family + " is not supported. Use range filters on the coordinates";
            default -> "Unknown " + family + " type [" + type + "]";
        });
    }

    private void checkObject() {
        if (isPresent() && !isObject()) {
            throw mustBe("an object");
        }
    }

    private RowanException mustBe(String wanted) {
        String shown = json.toString();
        return invalid("It must be " + wanted + ", not "
                + (shown.length() > SHOWN_LENGTH ? shown.substring(0, SHOWN_LENGTH) + "..." : shown));
    }

    private String path() {
        String before = parent == null ? "" : parent.path();
        if (step instanceof Integer) {
            return before + "[" + step + "]";
        }
        return before.isEmpty() ? step.toString() : before + "." + step;
    }
}
