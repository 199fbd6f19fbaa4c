package dev.rowan.engine.function.json;

import dev.rowan.engine.error.RowanException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Druid's subset of JSONPath: {@code $}, {@code .name}, {@code ['name']} and {@code [index]}. */
public record JsonPath(List<Step> steps) {
    public sealed interface Step {}

    public record Member(String name) implements Step {}

    /** A negative index counts from the end. */
    public record Item(int index) implements Step {}

    public static JsonPath parse(String path) {
        if (!path.isEmpty() && path.charAt(0) != '$') {
            throw invalid(path, "it must start with '$'");
        }
        List<Step> steps = new ArrayList<>();
        int at = 1;
        while (at < path.length()) {
            if (path.startsWith("['", at)) {
                int end = closing(path, "']", at + 2);
                steps.add(new Member(path.substring(at + 2, end)));
                at = end + 2;
            } else if (path.charAt(at) == '[') {
                int end = closing(path, "]", at);
                steps.add(item(path, path.substring(at + 1, end)));
                at = end + 1;
            } else if (path.charAt(at) == '.') {
                int start = ++at;
                while (at < path.length() && path.charAt(at) != '.' && path.charAt(at) != '[') {
                    at++;
                }
                if (at > start) {
                    steps.add(new Member(path.substring(start, at)));
                } else if (path.startsWith(".", at)) {
                    throw invalid(path, "'..' is not supported");
                }
            } else {
                throw invalid(path, "expected '.' or '[' at position " + (at + 1));
            }
        }
        return new JsonPath(List.copyOf(steps));
    }

    private static int closing(String path, String mark, int from) {
        int end = path.indexOf(mark, from);
        if (end < 0) {
            throw invalid(path, "a closing " + mark + " is missing");
        }
        return end;
    }

    private static Item item(String path, String index) {
        try {
            return new Item(Integer.parseInt(index));
        } catch (NumberFormatException _) {
            throw invalid(path, "[" + index + "] is neither a whole number nor a name in single quotes");
        }
    }

    private static RowanException invalid(String path, String reason) {
        return RowanException.invalid("JSONPath [%s] is invalid: %s", path, reason);
    }

    /** The text of a step to a member, in brackets where a dot could not be read back. */
    static String stepTo(String name) {
        return name.isEmpty() || name.chars().anyMatch(character -> ".[]'\"".indexOf(character) >= 0)
                ? "['" + name + "']"
                : "." + name;
    }

    /** The part of a boxed value that this path leads to, or null. */
    public @Nullable Object find(@Nullable Object root) {
        Object value = root;
        for (Step step : steps) {
            value = switch (step) {
                case Member(String name) -> value instanceof Map<?, ?> members ? members.get(name) : null;
                case Item(int index) -> value instanceof List<?> items && index < items.size() && index >= -items.size()
                        ? items.get(Math.floorMod(index, items.size()))
                        : null;
            };
        }
        return value;
    }
}
