package dev.rowan.planner.nativequery;

import static dev.rowan.planner.nativequery.NativeTester.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * A file of cases starts with the fields that its queries share. Each paragraph after that has a name, a query, and
 * either {@code =>} and the result, or {@code !!} and the refusal. A scan's result is its events.
 */
class NativeQueriesTest {
    private static NativeTester tester;

    @BeforeAll
    static void loadTables(@TempDir Path folder) {
        tester = new NativeTester(folder);
    }

    @TestFactory
    Stream<DynamicTest> everyCaseGivesItsAnswer() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String file : List.of("filters", "dimensions", "aggregations", "queries", "datasources", "refusals")) {
            try (InputStream in = NativeQueriesTest.class.getResourceAsStream("/native/" + file + ".cases")) {
                List<String> cases = List.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n\n"));
                String defaults = cases.getFirst().substring("defaults".length());
                for (String paragraph : cases.subList(1, cases.size())) {
                    String[] parts = paragraph.strip().split("\n", 2);
                    tests.add(DynamicTest.dynamicTest(parts[0], () -> check(defaults, parts[1])));
                }
            }
        }
        return tests.stream();
    }

    private static void check(String defaults, String text) {
        String[] refusal = text.split("\n!! ", 2);
        if (refusal.length == 2) {
            assertRefused(refusal[1].replace("\n", ""), defaults, refusal[0]);
            return;
        }
        String[] parts = text.split("\n=> ", 2);
        JsonNode answer = JSON.readTree(tester.answer(defaults, parts[0]));
        if (answer.path(0).has("rowSignature")) {
            answer = answer.get(0).get("events");
        }
        assertThat((Object) answer).isEqualTo(JSON.readTree(parts[1]));
    }

    private static void assertRefused(String message, String... query) {
        assertThatThrownBy(() -> tester.answer(query)).hasMessage(message).isInstanceOfSatisfying(RowanException.class,
                refusal -> assertThat(refusal.category()).isEqualTo(RowanException.Category.INVALID_INPUT));
    }

    @Test
    void scanBatchesNameTheirColumnsBeforeTheirEvents() {
        String batch = """
                {"segmentId":null,"columns":["id","absent"],"events":%s,\
                "rowSignature":[{"name":"id","type":"LONG"},{"name":"absent"}]}""";

        assertThat(tester.answer("""
                {queryType: "scan", columns: ["id", "absent"], resultFormat: "compactedList",
                 batchSize: 2, limit: 3}"""))
                .isEqualTo("[" + batch.formatted("[[1,null],[2,null]]") + "," + batch.formatted("[[3,null]]") + "]");
    }

    @Test
    void topNPutsTheTimestampFirstAndKeepsTheOrderOfItsOutputs() {
        assertThat(tester.answer("""
                {queryType: "topN", dimension: "city", metric: "z", threshold: 1, aggregations: [
                 {type: "longSum", name: "z", fieldName: "units"}, {type: "count", name: "a"}]}"""))
                .isEqualTo("""
                        [{"timestamp":"2025-03-01T08:00:00.000Z","result":[{"city":"Cork","z":110,"a":2}]}]""");
    }

    @Test
    void anInFilterMayHaveAHundredThousandValues() {
        List<Integer> evens = IntStream.range(0, 100_000).mapToObj(i -> 2 * i).toList();

        assertThat(tester.answer("""
                {queryType: "groupBy", aggregations: [{type: "count", name: "n"}], context: {resultAsArray: true},
                 filter: {type: "in", dimension: "id", values: %s}}""".formatted(evens))).isEqualTo("[[4]]");
    }

    @Test
    void virtualColumnsThatDoubleAtEveryStepAreRefused() {
        String columns = IntStream.range(1, 60)
                .mapToObj(i -> "{type: \"expression\", name: \"v%d\", expression: \"v%d + v%d\"}"
                        .formatted(i, i - 1, i - 1).replace("v0", "id"))
                .collect(Collectors.joining(","));

        assertThatThrownBy(() -> tester.answer("{queryType: \"scan\", virtualColumns: [" + columns + "]}"))
                .isInstanceOf(RowanException.class)
                .hasMessageContaining("An expression has more than");
    }

    @Test
    void datasourcesNestOnlySoDeep() {
        String source = "{type: \"filter\", base: ".repeat(70) + "\"sales\"" + "}".repeat(70);

        assertThatThrownBy(() -> tester.answer("{queryType: \"scan\", dataSource: " + source + "}"))
                .isInstanceOf(RowanException.class)
                .hasMessageEndingWith("Datasources nest more than 64 levels deep");
    }
}
