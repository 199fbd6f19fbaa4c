package dev.rowan.engine.function.json;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that read, build and take apart JSON values. */
public final class JsonFunctions {
    static final Parameter<Object> JSON = Parameter.of(DataType.JSON, value -> value);

    private static final DataType STRINGS = DataType.arrayOf(DataType.STRING);

    private JsonFunctions() {}

    public static void register(FunctionRegistry registry) {
        JsonExtraction.register(registry);
        registry.rewrite("json_query", arguments -> extract(arguments, DataType.JSON)).takesLists();
        registry.rewrite("json_query_array", arguments -> extract(arguments, DataType.arrayOf(DataType.JSON)))
                .takesLists();
        registry.strict("json_keys", STRINGS, JSON, JsonExtraction.PATH, (json, path) -> keys(path.find(json)))
                .takesLists();
        registry.nullAware("json_paths", JsonFunctions::bindPaths, values -> paths(values.getFirst())).takesLists();
        registry.nullAware("json_object", JsonFunctions::bindObject, JsonFunctions::object).takesLists();
        registry.nullAware("json_merge", JsonFunctions::bindMerge, JsonFunctions::mergeAll).takesLists();
        registry.strict("parse_json", DataType.JSON, Parameter.TEXT, JsonValues::parse);
        registry.strict("try_parse_json", DataType.JSON, Parameter.ANY, JsonFunctions::tryParse);
        registry.strict("to_json_string", DataType.STRING, JSON, JsonValues::write).takesLists();
    }

    private static Expr extract(Arguments arguments, DataType type) {
        arguments.expect(2);
        return Functions.call(JsonExtraction.NAME, arguments.get(0), arguments.get(1), Expr.of(type.toString()));
    }

    private static @Nullable Object tryParse(Object value) {
        try {
            return value instanceof String text ? JsonValues.parse(text) : null;
        } catch (RowanException _) {
            return null;
        }
    }

    private static @Nullable List<?> keys(@Nullable Object json) {
        return switch (json) {
            case Map<?, ?> members -> List.copyOf(members.keySet());
            case List<?> items -> IntStream.range(0, items.size()).mapToObj(Integer::toString).toList();
            case null, default -> null;
        };
    }

    private static Expr bindPaths(Arguments arguments) {
        arguments.expect(1);
        return arguments.call(STRINGS, arguments.as(0, DataType.JSON));
    }

    /** The paths of all scalars and arrays of scalars. */
    private static List<String> paths(@Nullable Object json) {
        List<String> paths = new ArrayList<>();
        addPaths(json, "$", paths);
        return paths;
    }

    private static void addPaths(@Nullable Object json, String path, List<String> paths) {
        if (json instanceof Map<?, ?> members) {
            members.forEach((name, value) -> addPaths(value, path + JsonPath.stepTo(String.valueOf(name)), paths));
        } else if (json instanceof List<?> items
                && items.stream().anyMatch(item -> item instanceof Map || item instanceof List)) {
            for (int index = 0; index < items.size(); index++) {
                addPaths(items.get(index), path + "[" + index + "]", paths);
            }
        } else {
            paths.add(path);
        }
    }

    private static Expr bindObject(Arguments arguments) {
        if (arguments.size() % 2 != 0) {
            throw arguments.error("needs a value for each key");
        }
        List<Expr> bound = new ArrayList<>();
        for (int key = 0; key < arguments.size(); key += 2) {
            bound.add(arguments.as(key, DataType.STRING));
            bound.add(arguments.as(key + 1, DataType.JSON));
        }
        return arguments.call(DataType.JSON, bound);
    }

    private static Map<Object, @Nullable Object> object(List<@Nullable Object> keysAndValues) {
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        for (int key = 0; key < keysAndValues.size(); key += 2) {
            Object name = keysAndValues.get(key);
            if (name == null) {
                throw RowanException.invalid("Function [json_object] got null as key %d", key / 2 + 1);
            }
            members.put(name, keysAndValues.get(key + 1));
        }
        return members;
    }

    private static Expr bindMerge(Arguments arguments) {
        arguments.expect(2, Arguments.ANY_NUMBER);
        return arguments.call(DataType.JSON, arguments.all().stream()
                .map(value -> value.type().equals(DataType.STRING)
                        ? Functions.call("parse_json", value)
                        : Functions.cast(value, DataType.JSON))
                .toList());
    }

    private static @Nullable Object mergeAll(List<@Nullable Object> values) {
        Object merged = null;
        for (Object value : values) {
            merged = value == null ? merged : merge(merged, value);
        }
        return merged;
    }

    /** Objects merge member by member and arrays are concatenated. Otherwise the later value wins. */
    private static @Nullable Object merge(@Nullable Object earlier, @Nullable Object later) {
        if (earlier instanceof Map<?, ?> first && later instanceof Map<?, ?> second) {
            Map<Object, @Nullable Object> members = new LinkedHashMap<>(first);
            second.forEach((name, value) -> members.put(name, merge(members.get(name), value)));
            return members;
        }
        if (earlier instanceof List<?> first && later instanceof List<?> second) {
            List<@Nullable Object> items = new ArrayList<>(first);
            items.addAll(second);
            return items;
        }
        return later;
    }
}
