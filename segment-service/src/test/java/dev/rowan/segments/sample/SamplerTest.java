package dev.rowan.segments.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.source.InputSources;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class SamplerTest {
    private static final long JANUARY_13 = Instants.parse("2024-01-13");

    @TempDir
    Path folder;

    private List<Field> existing = List.of();
    private Duration patience = Duration.ofDays(1);

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"'));
    }

    private JsonNode sample(byte[] content, String request) {
        ObjectNode body = (ObjectNode) json(request);
        body.withObject("/spec/ioConfig").putIfAbsent("inputSource", json("{'type': 'local', 'files': ['in']}"));
        Sampler sampler = new Sampler(new InputSources(List.of(folder)), _ -> Optional.empty(), _ -> existing);
        try (Engine engine = new Engine(folder, 1, new MemoryBudget(1 << 20, Long.MAX_VALUE), Batch.MAX_ROWS);
                Execution execution = engine.start()) {
            Files.write(folder.resolve("in"), content);
            return JsonMapper.shared().readTree(
                    JsonMapper.shared().writeValueAsString(
                            sampler.sample(SamplerSpec.parse(body), patience, execution)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private JsonNode propose(String content, String hints) {
        return sample(content.getBytes(UTF_8),
                "{'spec': {'ioConfig': {'appendToExisting': true}}, 'samplerConfig': {'propose': {" + hints + "}}}");
    }

    /** The first row, of a file that leaves no question. */
    private JsonNode firstRow(String content, String hints) {
        JsonNode reply = propose(content, hints);
        assertThat(reply.at("/proposal/questions")).isEmpty();
        assertThat(reply.path("numRowsIndexed")).as("%s", reply.path("data")).isEqualTo(reply.path("numRowsRead"));
        return reply.at("/data/0/parsed");
    }

    private static List<String> options(JsonNode reply, String kind) {
        return reply.path("proposal").path(kind).valueStream()
                .map(doubt -> doubt.path("option").asString() + doubt.path("choices").toString().replace("\"", ""))
                .toList();
    }

    @Test
    void aWholeSpecIsAppliedAsALoadWouldApplyIt() {
        JsonNode reply = sample("t,a,b\n1,x,1\n1,x,2\n1,y,3\nnoon,z,4\n2,z,5\n3,unread,6".getBytes(UTF_8), """
                {'type': 'index', 'samplerConfig': {'numRows': 5}, 'spec': {
                  'ioConfig': {'inputFormat': {'type': 'csv', 'findColumnsFromHeader': true}},
                  'dataSchema': {'dataSource': 's', 'timestampSpec': {'column': 't'},
                    'dimensionsSpec': {'dimensions': ['a']},
                    'metricsSpec': [{'type': 'longSum', 'name': 's', 'fieldName': 'b'}],
                    'transformSpec': {'filter': {'type': 'in', 'dimension': 'a', 'values': ['x', 'z']}}}}}
                """);

        assertThat(reply.at("/data/1/error").asString()).contains("line 5", "[noon]");
        ((ObjectNode) reply.at("/data/1")).remove("error");
        String dimensions =
                "[{'type': 'string', 'name': 'a', 'multiValueHandling': 'SORTED_ARRAY', 'createBitmapIndex': true}]";
        assertThat(reply).isEqualTo(json("""
                {'numRowsRead': 4, 'numRowsIndexed': 3, 'logicalDimensions': %s, 'physicalDimensions': %s,
                 'logicalSegmentSchema': [
                   {'name': '__time', 'type': 'LONG'}, {'name': 'a', 'type': 'STRING'}, {'name': 's', 'type': 'LONG'}],
                 'data': [
                   {'input': {'t': '1', 'a': 'x', 'b': '1'}, 'parsed': {'__time': 1, 'a': 'x', 's': 3}},
                   {'input': {'t': 'noon', 'a': 'z', 'b': '4'}, 'unparseable': true},
                   {'input': {'t': '2', 'a': 'z', 'b': '5'}, 'parsed': {'__time': 2, 'a': 'z', 's': 5}}]}
                """.formatted(dimensions, dimensions)));
    }

    @ParameterizedTest
    @ValueSource(strings = {
        "day,city,n\n2024-01-13,\"Bern, CH\",1234.5\n2024-01-14,Graz,2\n",
        "\uFEFFday;city;n\r\n13.01.2024;Bern, CH;1.234,5\r\n14.01.2024;Graz;2\r\n",
        "Sales, all shops\n\nday\tcity\tn\n01/13/2024\t\"Bern, CH\"\t1,234.5\n01/14/2024\tGraz\t2\n",
        "Sales,,\n,,\n day , city , n \n13-Jan-24,\"Bern, CH\", 1 234.5 \n14-Jan-24,Graz,2\n",
        "sep=|\nday|city|n\n20240113|Bern, CH|1234.5\n20240114|Graz|2",
        "[\n {\"day\": 1705104000, \"city\": \"Bern, CH\", \"n\": 1234.5},\n {\"day\": 1705190400, \"n\": 2}\n]",
    })
    void aFileIsReadAlikeHoweverItWasSaved(String content) {
        assertThat(firstRow(content, ""))
                .isEqualTo(json("{'__time': " + JANUARY_13 + ", 'city': 'Bern, CH', 'n': 1234.5}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {
        "2024-01-13T16:05:00+01:00", "2024-01-13 15:05", "2024/01/13 15:05:00", "1/13/2024 3:05 PM", "1705158300000",
        "13/Jan/2024:16:05:00 +0100", "Sat, 13 Jan 2024 15:05:00 GMT", "January 13, 2024 3:05:00 pm", "202401131505",
        "13/01/2024 15:05:00.000",
    })
    void aTimeIsReadInItsOwnFormat(String time) {
        assertThat(firstRow("{\"time\": \"" + time + "\"}", "").path("__time").asLong())
                .isEqualTo(Instants.parse("2024-01-13T15:05"));
    }

    @Test
    void theOrderOfDayAndMonthIsAskedUnlessSomeRowShowsIt() {
        String dates = "day,n\n01/02/2024,1\n02/02/2024,2\n";

        assertThat(options(propose(dates, ""), "questions")).containsExactly("timeFormat[dd/MM/yyyy,MM/dd/yyyy]");
        assertThat(firstRow(dates, "'timeFormat': 'MM/dd/yyyy'").path("__time").asLong())
                .isEqualTo(Instants.parse("2024-01-02"));
        assertThat(firstRow(dates + "13/02/2024,3", "").path("__time").asLong())
                .isEqualTo(Instants.parse("2024-02-01"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024/01/13\n2024/01/14\n0024/01/15", "1705104000\n1705104001\n1705104000000"})
    void aTimeThatWouldBeMisreadAmongTheOthersIsAsked(String times) {
        assertThat(options(propose("time\n" + times, ""), "questions")).singleElement().asString()
                .startsWith("timeFormat");
    }

    @Test
    void aMarkThatMayGroupDigitsIsAskedUnlessSomeValueShowsIt() {
        String numbers = "day;n\n2024-01-13;1.234\n";

        assertThat(options(propose(numbers, ""), "questions")).containsExactly("decimal[.,,]");
        assertThat(firstRow(numbers, "'decimal': ','").path("n").asString()).isEqualTo("1234");
        assertThat(firstRow(numbers, "'decimal': '.'").path("n").asString()).isEqualTo("1.234");
        assertThat(firstRow(numbers + "2024-01-13;0.125", "").path("n").asString()).isEqualTo("1.234");
    }

    @Test
    void whatANumberWouldDamageStaysText() {
        String codes = "day,zip,card,n\n2024-01-13,01234,12345678901234567890,N/A\n2024-01-13,2,2,2\n";

        assertThat(firstRow(codes, "").path("zip").asString()).isEqualTo("01234");
        assertThat(options(propose(codes, ""), "notes"))
                .containsExactly("types[zip=long]", "types[card=double]", "nulls[N/A]");
        JsonNode settled = propose(codes, "'types': {'zip': 'long'}, 'nulls': ['N/A']");
        assertThat(settled.at("/data/0/parsed/zip").asInt()).isEqualTo(1234);
        assertThat(settled.at("/data/0/parsed/n").isNull()).isTrue();
        assertThat(settled.at("/data/1/parsed/n").isInt()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"$3", "(3)", "3-", "\u22123", "\uFF13"})
    void aDecoratedNumberIsNotOfferedAsAMissingValue(String value) {
        assertThat(options(propose("day,n\n2024-01-13,1\n2024-01-13," + value, ""), "notes"))
                .containsExactly("types[n=string]");
    }

    @Test
    void valuesBeyondTheSampleDecideTypesToo() {
        String rows = "day,id,card,price,wide,late,n\n" + "2024-01-13,10,1,1,1.5,,1\n".repeat(60_000)
                + "2024-01-13,07,9223372036854775808,1.5,9007199254740993,3,1000000000000000000\n";

        assertThat(propose(rows, "").at("/proposal/spec/spec/dataSchema/dimensionsSpec/dimensions")
                .findValuesAsString("type")).containsExactly("string", "string", "double", "string", "long", "long");
    }

    @Test
    void aTimeBeyondTheSampleInAnotherUnitIsAsked() {
        assertThat(options(propose("time\n" + "1705104000\n".repeat(60_000) + "1705104000000", ""), "questions"))
                .containsExactly("timeFormat[posix]");
    }

    @Test
    void aJsonIdThatNoNumberHoldsKeepsItsDigits() {
        assertThat(firstRow("{\"ts\": \"2024-01-13\", \"id\": 12345678901234567891}", "").path("id").asString())
                .isEqualTo("12345678901234567891");
    }

    @Test
    void guessesThatThereWasNoTimeToCheckAreAsked() {
        patience = Duration.ofSeconds(-1);

        assertThat(options(propose("day,n\n2024-01-13,1", ""), "questions")).containsExactly("trustSample[]");
        assertThat(firstRow("day,n\n2024-01-13,1", "'trustSample': true").path("n").isInt()).isTrue();
    }

    @Test
    void anIdThatTheTablesTypeWouldChangeIsAsked() {
        existing = List.of(new Field("code", DataType.LONG));

        assertThat(options(propose("day,code\n2024-01-13,007", ""), "questions"))
                .containsExactly("types[code=string,code=long]");
    }

    @Test
    void aSpaceAfterEverySeparatorIsNoPartOfTheText() {
        assertThat(firstRow("day, city\n2024-01-13, Bern", "").path("city").asString()).isEqualTo("Bern");
        assertThat(firstRow("day, zip\n2024-01-13, 08001", "").path("zip").asString()).isEqualTo("08001");
    }

    @Test
    void jsonBelowACommentIsNotTakenForCsv() {
        assertThat(propose("// export\n{\"ts\": \"2024-01-13\", \"n\": 1}", "").at("/data/0/error").asString())
                .contains("line 1", "is not a JSON object");
    }

    @Test
    void aColumnsNameIsNeverTakenForAnExpression() {
        assertThat(firstRow("day;a\" + 'b\\\n2024-01-13;1,5", "").path("a\" + 'b\\").asDouble()).isEqualTo(1.5);
    }

    @Test
    void severalTimeColumnsOrNoneAreAsked() {
        assertThat(options(propose("ordered,shipped\n2024-01-13,2024-01-14", ""), "questions"))
                .containsExactly("timeColumn[ordered,shipped]");
        assertThat(options(propose("a,id\nx,1705104000", ""), "questions"))
                .containsExactly("timeColumn[a,id]", "noTime[]");
        assertThat(firstRow("a\nx", "'noTime': true")).isEqualTo(json("{'__time': 0, 'a': 'x'}"));
    }

    @Test
    void aFirstRowOfValuesIsNotLostAsAHeader() {
        String rows = "2024-01-13,x\n2024-01-14,y\n";

        assertThat(options(propose(rows, ""), "questions"))
                .containsExactly("columns[column_1,column_2]", "skipRows[0]");
        assertThat(firstRow(rows, "'columns': ['day', 'a']").path("a").asString()).isEqualTo("x");
    }

    @Test
    void appendedRowsKeepTheTypesOfTheTable() {
        existing = List.of(new Field("code", DataType.STRING), new Field("price", DataType.DOUBLE));

        assertThat(firstRow("day,code,price\n2024-01-13,7,7", ""))
                .isEqualTo(json("{'__time': " + JANUARY_13 + ", 'code': '7', 'price': 7.0}"));
    }

    @Test
    void whatCannotBeSampledIsRefusedWithItsCause() {
        assertThatThrownBy(() -> sample("day\n2024-01-13".getBytes(StandardCharsets.UTF_16), "{}"))
                .hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> propose("", "")).hasMessageContaining("empty");
        assertThatThrownBy(() -> propose("day,n\n", "")).hasMessageContaining("no rows");
        assertThatThrownBy(() -> propose("day\n1", "'timeColumn': 'dya'")).hasMessageContaining("nearest is [day]");
        assertThatThrownBy(() -> sample(new byte[1], "{'samplerConfig': {'numRows': 5001}}"))
                .hasMessageContaining("at most 5000");
        assertThatThrownBy(() -> sample(
                new byte[1], "{'spec': {'ioConfig': {'inputSource': {'type': 'local', 'files': ['../outside']}}}}"))
                .hasMessageContaining("ROWAN_INPUT_ROOTS");
    }
}
