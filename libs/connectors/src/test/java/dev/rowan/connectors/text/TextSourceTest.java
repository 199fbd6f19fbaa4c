package dev.rowan.connectors.text;

import static dev.rowan.connectors.text.Reading.CSV;
import static dev.rowan.connectors.text.Reading.JSON;
import static dev.rowan.connectors.text.Reading.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.Dimension;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSourceTest {
    private static final ColumnRequest TEXT = ColumnRequest.of("v", DataType.STRING);
    private static final ColumnRequest WHOLE = ColumnRequest.of("v", DataType.LONG);

    private static List<Object> jsonValues(ColumnRequest request, String... values) {
        String text = Arrays.stream(values).map("{\"ts\":0,\"v\":%s}\n"::formatted).collect(Collectors.joining());
        Reading reading = Reading.of(JSON, text.replace('\'', '"'), request);
        assertThat(reading.problems()).isEmpty();
        return reading.rows().stream().map(List::getLast).toList();
    }

    @Test
    void oneListMakesTheWholeColumnMultiValue() {
        ColumnRequest set = new ColumnRequest("v", DataType.STRING, Dimension.MultiValueHandling.SORTED_SET, false);

        assertThat(jsonValues(set, "'x'", "['b', 'a', 'b']", "[]", "[null]", "[10, 9, null, 'a\\n']", "null"))
                .isEqualTo(row(row("x"), row("a", "b"), null, null, row(null, "10", "9", "a\n"), null));
        assertThat(Reading.of(CSV, "ts,v\n0,b|a|b\n1,b", TEXT).rows())
                .containsExactly(row(0L, row("b", "a", "b")), row(1L, row("b")));
    }

    @Test
    void anyJsonValueCanBeAString() {
        assertThat(jsonValues(TEXT, "1.50", "true", "123456789012345678901234", "{'a': 1}", "''"))
                .containsExactly("1.5", "true", "123456789012345678901234", "{\"a\":1}", "");
    }

    @Test
    void anAutoColumnTakesTheNarrowestTypeThatHoldsItsValues() {
        ColumnRequest auto = ColumnRequest.of(new Dimension("v", null));

        assertThat(jsonValues(auto, "1", "true", "null")).containsExactly(1L, 1L, null);
        assertThat(jsonValues(auto, "1", "2.5")).containsExactly(1.0, 2.5);
        assertThat(jsonValues(auto, "1", "'a'")).containsExactly("1", "a");
        assertThat(jsonValues(auto, "[1]", "2.5", "[]")).containsExactly(row(1.0), row(2.5), row());
        assertThat(jsonValues(auto, "{'a': [1]}", "2")).containsExactly(Map.of("a", row(1L)), 2L);
    }

    @Test
    void aLongIsReadOnlyWhereItIsExact() {
        assertThat(jsonValues(WHOLE, "' +7 '", "1e3", "2.0", "-9223372036854775808", "''", "[4]"))
                .containsExactly(7L, 1000L, 2L, Long.MIN_VALUE, null, 4L);
        assertThat(Reading.of(CSV, "ts,v\n0,1.5\n0,9223372036854775808\n0,5d\n0,\"1,000\"\n0,1|2", WHOLE).problems())
                .hasSize(5)
                .allMatch(problem -> problem.contains("in column [v]"));
    }

    @Test
    void aProblemNamesItsLineAcrossBlocksAndQuotedLineBreaks() {
        byte[] csv = "ts,v,note\n0,1,\"a\nb\"\n\nnoon,2,\n0,x,\n0,3,a,b\n0,4,\"a\"b\n0,5,é\n0,6,".getBytes(ISO_8859_1);
        for (int blockBytes : List.of(1, 10, 1000)) {
            Reading reading = Reading.of(CSV, List.of(InputFile.of("in", csv)), blockBytes, WHOLE);

            assertThat(reading.rows()).containsExactly(row(0L, 1L), row(0L, 6L));
            assertThat(reading.problems()).satisfiesExactly(
                    problem -> assertThat(problem).startsWith("[in], line 5: the value [noon] in column [ts]"),
                    problem -> assertThat(problem).startsWith("[in], line 6: the value [x] in column [v]"),
                    problem -> assertThat(problem).startsWith("[in], line 7").contains("4 fields for 3 columns"),
                    problem -> assertThat(problem).startsWith("[in], line 8: text follows the closing quote"),
                    problem -> assertThat(problem).startsWith("[in], line 9: the byte 0xE9"));
        }
    }

    @Test
    void aBrokenJsonLineCostsOnlyItself() {
        List<String> broken = List.of("{'ts':0,'v':", "{'ts':0,'v':'a", "{'ts':0 'v':1}", "{'ts':0,}", "oops", "[1]",
                "{'ts':0,'v':[1,}", "{'ts':0,'v':'\\x'}", "{'ts':0,'v':nul}", "{'v':1}",
                "{'ts':0,'w':" + "[".repeat(999));
        for (String line : broken) {
            Reading reading = Reading.of(JSON, ("{'ts':1}\n" + line + "\n{'ts':2}\n{'ts':3}").replace('\'', '"'), TEXT);

            assertThat(reading.rows()).as(line).extracting(List::getFirst).containsExactly(1L, 2L, 3L);
            assertThat(reading.problems()).as(line).singleElement().asString().startsWith("[in], line 2:");
        }
    }

    @Test
    void mangledInputIsReadOrRefusedButNeverCrashes() {
        Random random = new Random(3);
        String json = "{\"ts\":1,\"v\":[\"a\\u00e9\",2]}\n{\"ts\":\"2024-01-01 UTC\",\"v\":{\"k\":-1.5e3}}\n";
        String csv = "ts,v\n1,\"a\"\"\n|b\"\r\n2024-01-01, -1.5|2\n";
        for (int round = 0; round < 800; round++) {
            byte[] bytes = (round % 2 == 0 ? json : csv).getBytes(UTF_8);
            for (int changes = random.nextInt(4); changes >= 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte) "\"\\{}[],:\n\r\0\377 |".charAt(random.nextInt(14));
            }
            InputFormatSpec format = round % 2 == 0 ? JSON : CSV;
            List<InputFile> files = List.of(InputFile.of("in", Arrays.copyOf(bytes, bytes.length - random.nextInt(9))));
            Throwable thrown = catchThrowable(() -> Reading.of(format, files, 1 + random.nextInt(99), TEXT, WHOLE,
                    ColumnRequest.of("v", null), ColumnRequest.of("v", DataType.arrayOf(DataType.DOUBLE))));

            assertThat(thrown == null || thrown instanceof RowanException).as("%s in round %d", thrown, round).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            ts;v~0;1            @ The separator seems to be [;]
            Sales~ts,v~0,1      @ set skipHeaderRows
            ts,w~0,1            @ the header has no column [v]
            ts,v,v~0,1,2        @ two columns are named [v]
            ts,v^0,1^           @ bare carriage return
            ts,v~0,"a~1,b       @ line 2: the quote that starts ["a] is never closed
            ts,v~0,"a~1,"b"~2,c @ line 2: text follows the closing quote
            [{"ts":0},{"ts":1}  @ the JSON array is never closed
            [{"ts" 0},{"ts":1}] @ it goes wrong at [0}
            """)
    void aFileThatCannotBeTrustedFailsWhole(String text, String message) {
        String file = text.replace('~', '\n').replace('^', '\r');

        assertThatThrownBy(() -> Reading.of(text.startsWith("[") ? JSON : CSV, file, TEXT))
                .hasMessageContaining(message);
    }

    @Test
    void aRecordPastTheLimitIsRefused() {
        String text = "ts,v\n0," + "x".repeat(BlockReader.MAX_RECORD_BYTES + (2 << 20));

        assertThatThrownBy(() -> Reading.of(CSV, text, TEXT)).hasMessageContainingAll("line 2", "longer than 16 MiB");
    }

    @Test
    void aGzipFileThatWasCutShortFails() throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write("ts,v\n0,a\n".getBytes(UTF_8));
        }
        InputFile file = InputFile.of("in.gz", Arrays.copyOf(zipped.toByteArray(), zipped.size() - 4));

        assertThatThrownBy(() -> Reading.of(CSV, List.of(file), 100, TEXT)).hasMessageContaining("Cannot read [in.gz]");
    }

    @Test
    void aDelimiterMayBeSeveralCharacters() {
        InputFormatSpec format = new InputFormatSpec.Delimited("::", "§", false, List.of("v", "ts"), 0, true);

        assertThat(Reading.of(format, "\"a:b::0\n1§x::1\n2.5::2", ColumnRequest.of("v", null)).rows())
                .containsExactly(row(0L, "\"a:b"), row(1L, row(1L, "x")), row(2L, 2.5));
    }
}
