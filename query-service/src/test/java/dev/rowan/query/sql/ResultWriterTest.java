package dev.rowan.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Zones;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.ResultColumn;
import dev.rowan.planner.sql.type.SqlType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.JDBCType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;

class ResultWriterTest {
    private static final List<ResultColumn> COLUMNS = List.of(
            new ResultColumn("t", DataType.LONG, JDBCType.TIMESTAMP),
            new ResultColumn("a,\"b", DataType.STRING, JDBCType.VARCHAR),
            new ResultColumn("ok", DataType.LONG, JDBCType.BOOLEAN));
    private static final List<List<Object>> ROWS = List.of(List.of(0L, "é\n", 1L), Arrays.asList(null, null, null));

    private static String write(String request, List<ResultColumn> columns, List<List<Object>> rows)
            throws IOException {
        String body = "{\"query\": \"SELECT 1\"" + (request.isEmpty() ? "" : ", ") + request.replace('\'', '"') + "}";
        List<DataType> types = columns.stream().map(ResultColumn::type).toList();
        BatchBuilder batch = new BatchBuilder(types);
        rows.forEach(batch::addRow);
        PlannedQuery query = new PlannedQuery(new Plan.Values(types, rows), columns, DateTimeZone.UTC);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultOptions options = SqlRequest.ofJson(body.getBytes(UTF_8)).options();
        ResultWriter.write(query, (_, consumer) -> consumer.accept(batch.build()), options, out);
        return out.toString(UTF_8);
    }

    private static String cell(String request, DataType type, Object value) throws IOException {
        return write(request, List.of(ResultColumn.of("x", type, SqlType.of(type))), List.of(Arrays.asList(value)));
    }

    @Test
    void objectsAreTheDefaultAndAHeaderComesEvenWithoutRows() throws IOException {
        assertThat(write("'resultFormat': null, 'queryType': 'sql'", COLUMNS, ROWS)).isEqualTo("""
                [{"t":"1970-01-01T00:00:00.000Z","a,\\"b":"é\\n","ok":true},{"t":null,"a,\\"b":null,"ok":null}]
                """);
        assertThat(write("'header': 'true'", COLUMNS.subList(0, 1), List.of())).isEqualTo("[{\"t\":null}]\n");
        assertThat(write("", COLUMNS, List.of())).isEqualTo("[]\n");
    }

    @Test
    void aRepeatedNameIsNumberedOnlyWhereItIsAKey() throws IOException {
        List<ResultColumn> columns = Stream.of("n", "n", "n0", "n")
                .map(name -> new ResultColumn(name, DataType.LONG, JDBCType.BIGINT))
                .toList();

        assertThat(write("", columns, List.of(List.of(1L, 2L, 3L, 4L))))
                .isEqualTo("[{\"n\":1,\"n1\":2,\"n0\":3,\"n2\":4}]\n");
        assertThat(write("'resultFormat': 'csv', 'header': true", columns, List.of())).isEqualTo("n,n,n0,n\n\n");
    }

    @Test
    void formatsOfLinesEndWithABlankOne() throws IOException {
        String headers = "'header': true, 'typesHeader': true, 'sqlTypesHeader': true, ";

        assertThat(write(headers + "'resultFormat': 'CSV'", COLUMNS, ROWS)).isEqualTo("""
                t,"a,""b",ok
                LONG,STRING,LONG
                TIMESTAMP,VARCHAR,BOOLEAN
                1970-01-01T00:00:00.000Z,"é
                ",true
                ,,

                """);
        assertThat(write(headers + "'resultFormat': 'objectLines'", COLUMNS.subList(0, 1), List.of()))
                .isEqualTo("{\"t\":{\"type\":\"LONG\",\"sqlType\":\"TIMESTAMP\"}}\n\n");
        assertThat(cell("'resultFormat': 'arrayLines'", DataType.LONG, -5L)).isEqualTo("[-5]\n\n");
        assertThat(cell("'resultFormat': 'csv'", DataType.STRING, null)).isEqualTo("\"\"\n\n");
    }

    @Test
    void nestedValuesAreStringsUnlessArraysAreAskedFor() throws IOException {
        String plain = "'resultFormat': 'array'";
        String arrays = plain + ", 'context': {'sqlStringifyArrays': false}";

        assertThat(cell(plain, DataType.arrayOf(DataType.LONG), List.of(1L))).isEqualTo("[[\"[1]\"]]\n");
        assertThat(cell(arrays, DataType.arrayOf(DataType.LONG), List.of(1L))).isEqualTo("[[[1]]]\n");
        assertThat(cell(arrays, DataType.JSON, Map.of())).isEqualTo("[[\"{}\"]]\n");
        assertThat(cell(arrays, DataType.MULTI_STRING, List.of("a"))).isEqualTo("[[\"a\"]]\n");
        assertThat(cell(arrays, DataType.MULTI_STRING, List.of("a", "b"))).isEqualTo("[[\"[\\\"a\\\",\\\"b\\\"]\"]]\n");
        assertThat(cell(plain, DataType.DOUBLE, Double.NaN)).isEqualTo("[[\"NaN\"]]\n");
        assertThat(cell(plain, DataType.FLOAT, (double) 0.1f)).isEqualTo("[[0.1]]\n");
    }

    @Test
    void aStringNeverEndsInABackslashAndAQuote() throws IOException {
        assertThat(cell("", DataType.STRING, "a\\b\\")).isEqualTo("[{\"x\":\"a\\\\b\\" + "u005C\"}]\n");
    }

    @Test
    void aLargeResultOfAnyTextReadsBackAsItWas() throws IOException {
        Random random = new Random(3);
        List<List<Object>> rows = Stream.generate(() -> random.ints(random.nextInt(40), 0, 300))
                .limit(10_000)
                .map(points -> List.<Object>of(points.mapToObj(Character::toString).collect(Collectors.joining())))
                .toList();

        assertThat(JsonValues.parse(write("'resultFormat': 'array'", COLUMNS.subList(1, 2), rows))).isEqualTo(rows);
    }

    @Test
    void fastNumbersAndTimesMatchThePlainOnes() {
        Random random = new Random(5);
        List<String> zones = List.of("UTC", "Asia/Kathmandu", "America/St_Johns", "Europe/London", "Africa/Monrovia");
        TextBuffer text = new TextBuffer();
        for (int i = 0; i < 50_000; i++) {
            double number = i % 4 == 0
                    ? Double.longBitsToDouble(random.nextLong())
                    : (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(9));
            text.putDouble(number);
            assertThat(new String(text.take(), UTF_8)).isEqualTo(Double.toString(number));

            long time = random.nextLong() >> random.nextInt(12, 26);
            DateTimeZone zone = Zones.parse(zones.get(i % zones.size()));
            text.putTime(time, zone);
            assertThat(new String(text.take(), UTF_8)).isEqualTo(Instants.format(time, zone));
        }
    }

    @Test
    void aBadRequestNamesItsField() {
        Map.of(
                        "'resultFormat': 'xml'", "[xml]",
                        "'header': 'perhaps'", "[header]",
                        "'typesHeader': true", "'typesHeader' without 'header'",
                        "'context': []", "[context]",
                        "'parameters': {}", "[parameters]",
                        "'parameters': [{'value': 1}]", "Parameter [1] needs a [type]",
                        "'query': 5", "[query]")
                .forEach((request, message) -> assertThatThrownBy(() -> write(request, COLUMNS, ROWS))
                        .isInstanceOf(RowanException.class)
                        .hasMessageContaining(message));
    }
}
