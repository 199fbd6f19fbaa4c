package dev.rowan.connectors.fields;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import dev.rowan.contracts.spec.FlattenSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.json.JsonPath;
import dev.rowan.engine.type.JsonValues;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes one field of a flattenSpec. */
final class FlatField {
    private final FlattenSpec.Flat spec;
    private final @Nullable String root;
    private final @Nullable Query query;

    /** A path with wildcards, filters or functions. */
    private static final class Query {
        private static final Configuration LENIENT =
                Configuration.builder().options(Option.SUPPRESS_EXCEPTIONS).build();

        private final com.jayway.jsonpath.JsonPath path;

        Query(String name, String text) {
            try {
                path = com.jayway.jsonpath.JsonPath.compile(text);
            } catch (JsonPathException | IllegalArgumentException e) {
                throw RowanException.invalid(
                        "The flattenSpec field [%s] has an invalid path: %s", name, e.getMessage());
            }
        }

        @Nullable Object find(Map<String, @Nullable Object> record) {
            try {
                Object found = path.read(record, LENIENT);
                // Its functions give numbers of other classes than a JSON value has.
                return found instanceof Number || found instanceof Collection
                        ? JsonValues.parse(JsonValues.write(found))
                        : found;
            } catch (JsonPathException _) {
                // A function of nothing, such as the least of an empty list.
                return null;
            }
        }
    }

    FlatField(FlattenSpec.Flat spec) {
        this.spec = spec;
        List<JsonPath.Step> steps = spec.start().steps();
        root = !steps.isEmpty() && steps.getFirst() instanceof JsonPath.Member(String name) ? name : null;
        query = spec.query() == null ? null : new Query(spec.name(), spec.query());
    }

    String name() {
        return spec.name();
    }

    /** The one field of a record that it reads, or null where it may read any. */
    @Nullable String root() {
        return root;
    }

    FieldValues compute(Map<String, FieldValues> fields, int size) {
        FieldValues renamed = query == null && spec.start().steps().size() == 1 ? fields.get(root) : null;
        if (renamed != null) {
            return renamed;
        }
        Map<String, FieldValues> inputs = new LinkedHashMap<>(fields);
        inputs.keySet().removeIf(name -> root != null && !name.equals(root));
        @Nullable Object[] found = new Object[size];
        for (int row = 0; row < size; row++) {
            Map<String, @Nullable Object> record = new LinkedHashMap<>();
            for (Map.Entry<String, FieldValues> input : inputs.entrySet()) {
                record.put(input.getKey(), input.getValue().boxed(row));
            }
            found[row] = query == null ? spec.start().find(record) : query.find(record);
        }
        return FieldValues.ofBoxed(found);
    }
}
