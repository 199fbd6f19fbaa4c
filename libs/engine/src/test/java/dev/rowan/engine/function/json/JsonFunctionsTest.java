package dev.rowan.engine.function.json;

import static dev.rowan.engine.function.array.OneRow.call;
import static dev.rowan.engine.function.array.OneRow.json;
import static dev.rowan.engine.function.array.OneRow.list;
import static dev.rowan.engine.function.array.OneRow.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.OneRow;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.type.StoredJsonObject;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFunctionsTest {
    private static final Expr DOCUMENT =
            json("{\"n\":2.7,\"on\":true,\"a.b\":{\"c\":\"é\"},\"list\":[1,\"2\"],\"items\":[{\"q\":1},2]}");
    private static final List<String> NAMES = List.of("a", "ab", "a\"", "é\\", "}", "");

    @Test
    void aValueIsConvertedToTheTypeAskedFor() {
        assertThat(value("$.n", "STRING")).isEqualTo("2.7");
        assertThat(value("$.n", "LONG")).isEqualTo(2L);
        assertThat(value("$.on", "DOUBLE")).isEqualTo(1.0);
        assertThat(value("$.list", "ARRAY<LONG>")).isEqualTo(list(1L, 2L));
        assertThat(value("$.items", "ARRAY<LONG>")).isNull();
        assertThat(value("$['a.b']", "STRING")).isNull();
    }

    private static Object value(String path, String type) {
        OneRow row = new OneRow();
        return row.evaluate(call("json_value", row.column(DOCUMENT), path, type));
    }

    @Test
    void pathsLeadThroughObjectsAndArrays() {
        assertThat(result("json_value", DOCUMENT, "$['a.b'].c")).isEqualTo("é");
        assertThat(result("json_value", DOCUMENT, "$.list[-1]")).isEqualTo("2");
        assertThat(result("json_value", DOCUMENT, "$.list[2]")).isNull();
        assertThat(result("json_query", DOCUMENT, "$.items[0]")).isEqualTo(Map.of("q", 1L));
        assertThat(result("json_query_array", DOCUMENT, "$.n")).isEqualTo(list(2.7));
        assertThat(result("json_keys", DOCUMENT, "$.")).isEqualTo(list("n", "on", "a.b", "list", "items"));
        assertThat(result("json_keys", DOCUMENT, "$.list")).isEqualTo(list("0", "1"));
        assertThat(result("json_paths", DOCUMENT))
                .isEqualTo(list("$.n", "$.on", "$['a.b'].c", "$.list", "$.items[0].q", "$.items[1]"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "$a", "$..a", "$[x]", "$['a", "$[1"})
    void aBadPathIsRefusedBeforeAnyRowIsRead(String path) {
        assertThatThrownBy(() -> call("json_value", new Expr.Column(0, DataType.JSON), path))
                .hasMessageStartingWith("JSONPath [" + path + "] is invalid");
    }

    @Test
    void objectsAreBuiltMergedAndWritten() {
        assertThat(JsonValues.write(new OneRow().evaluate(call("json_object", "b", list(1L), "a", null))))
                .isEqualTo("{\"b\":[1],\"a\":null}");
        assertThat(JsonValues.write(result(
                        "json_merge",
                        "{\"o\":{\"x\":1},\"l\":[1],\"n\":1}",
                        null,
                        json("{\"o\":{\"y\":2},\"l\":[2],\"n\":null}"))))
                .isEqualTo("{\"o\":{\"x\":1,\"y\":2},\"l\":[1,2],\"n\":null}");
        assertThat(result("to_json_string", "a\"")).isEqualTo("\"a\\\"\"");
    }

    @Test
    void badTextIsAnErrorUnlessItIsOnlyTried() {
        for (String text : List.of("{broken", "", "1 2", "[".repeat(JsonValues.MAX_DEPTH + 1))) {
            assertThatThrownBy(() -> result("parse_json", text)).hasMessageStartingWith("Invalid JSON");
            assertThat(result("try_parse_json", text)).isNull();
        }
    }

    @Test
    void searchingStoredTextAgreesWithSearchingParsedValues() {
        Random random = new Random(5);
        List<Object> documents = Stream.<Object>generate(() -> randomObject(random, 3))
                .limit(300)
                .toList();
        Vector texts = Vector.of(
                DataType.STRING, documents.stream().map(JsonValues::write).toList());
        Batch stored = Batch.of(List.of(StoredJsonObject.valuesOf((StringVector) texts)), 300, Scratch.HEAP);
        Batch parsed = Batch.of(List.of(Vector.of(DataType.JSON, documents)), 300, Scratch.HEAP);
        for (int round = 0; round < 300; round++) {
            String path = random.ints(random.nextInt(4), -3, NAMES.size() + 2)
                    .mapToObj(step -> step < 2 ? "[" + step + "]" : "['" + NAMES.get(step - 2) + "']")
                    .collect(Collectors.joining("", "$", ""));
            String type = List.of("STRING", "LONG", "DOUBLE", "ARRAY<STRING>", "COMPLEX<json>")
                    .get(round % 5);
            Expr value = call("json_value", new Expr.Column(0, DataType.JSON), path, type);

            assertThat(results(value, stored)).as("%s as %s", path, type).isEqualTo(results(value, parsed));
        }
    }

    private static List<Object> results(Expr expression, Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(Functions.evaluator(expression).evaluate(batch)::get)
                .toList();
    }

    private static Map<String, Object> randomObject(Random random, int depth) {
        Map<String, Object> members = new LinkedHashMap<>();
        random.ints(random.nextInt(6), 0, NAMES.size())
                .forEach(name -> members.put(NAMES.get(name), random(random, depth)));
        return members;
    }

    private static Object random(Random random, int depth) {
        List<Object> scalars = list(null, true, false, -7L, Long.MIN_VALUE, 1e300, -0.25, "12", "],\"\n", "🌳", "");
        return switch (depth == 0 ? 0 : random.nextInt(3)) {
            case 0 -> scalars.get(random.nextInt(scalars.size()));
            case 1 ->
                Stream.generate(() -> random(random, depth - 1))
                        .limit(random.nextInt(4))
                        .toList();
            default -> randomObject(random, depth - 1);
        };
    }
}
