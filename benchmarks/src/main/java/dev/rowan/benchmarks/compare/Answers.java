package dev.rowan.benchmarks.compare;

import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares answers from databases that print values in different ways. */
final class Answers {
    private Answers() {}

    /** The rows of an array of arrays, or of a native timeseries or topN result, without its timestamps. */
    static List<List<@Nullable Object>> rowsOf(JsonNode reply) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (JsonNode item : reply) {
            JsonNode result = item.isArray() ? item : item.path("result");
            for (JsonNode row : item.isObject() && result.isArray() ? result : List.of(result)) {
                List<@Nullable Object> values = new ArrayList<>();
                row.forEach(value -> values.add(JsonMapper.shared().treeToValue(value, Object.class)));
                rows.add(values);
            }
        }
        return rows;
    }

    /** Describes the first difference, or gives null where there is none. */
    static @Nullable String difference(
            List<List<@Nullable Object>> expected, List<List<@Nullable Object>> actual, double tolerance) {
        if (expected.size() != actual.size()) {
            return actual.size() + " rows, where DuckDB has " + expected.size();
        }
        for (int row = 0; row < expected.size(); row++) {
            List<@Nullable Object> wanted = expected.get(row);
            List<@Nullable Object> given = actual.get(row);
            if (wanted.size() != given.size()
                    || !IntStream.range(0, wanted.size())
                            .allMatch(i -> agree(wanted.get(i), given.get(i), tolerance))) {
                return given + ", where DuckDB has " + wanted;
            }
        }
        return null;
    }

    private static boolean agree(@Nullable Object expected, @Nullable Object actual, double tolerance) {
        if (expected == null || actual == null) {
            return expected == null && actual == null;
        }
        String text = actual.toString();
        return switch (expected) {
            case Timestamp time -> agree(time.toLocalDateTime(), actual, tolerance);
            case LocalDateTime time -> time.equals(LocalDateTime.parse(text.replace(' ', 'T').replace("Z", "")));
            case Number number when number instanceof Double || tolerance > 1e-6 ->
                    Math.abs(number.doubleValue() - Double.parseDouble(text))
                            <= tolerance * Math.abs(number.doubleValue());
            default -> expected.toString().equals(text);
        };
    }
}
