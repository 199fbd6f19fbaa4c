package dev.rowan.connectors.parquet;

import static dev.rowan.connectors.text.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.format.Specs;
import dev.rowan.connectors.text.Reading;
import dev.rowan.engine.type.JsonValues;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTypesTest {
    private static final String PARQUET = "{'type': 'parquet'}";

    @TempDir
    Path folder;

    private void write(String columns, String... options) {
        DuckFiles.write(folder.resolve("in.parquet"), "SELECT 0 AS ts, " + columns, options);
    }

    private List<Object> values(String... columns) {
        Reading reading = Specs.readAll(folder, PARQUET, columns);
        assertThat(reading.problems()).isEmpty();
        return reading.rows().getFirst().subList(1, columns.length + 1);
    }

    @Test
    void datesAndTimestampsAreMillisecondsRoundedDown() {
        write("""
                DATE '1969-12-31' a, TIMESTAMP '1969-12-31 23:59:59.9995' b, TIMESTAMP_NS '1970-01-01 00:00:01.0029' c,
                TIMESTAMP_MS '1970-01-01 00:00:02' d, TIME '00:00:01' e, INTERVAL '1 month 2 days 3 seconds' f""");

        assertThat(values("a", "b", "c", "d", "e", "f")).containsExactly(
                -86_400_000L, -1L, 1002L, 2000L, 1_000_000L, Map.of("months", 1L, "days", 2L, "milliseconds", 3000L));
    }

    @Test
    void aBooleanIsANumberOrAWordAsAsked() {
        write("true a, [true, false] b");

        assertThat(values("a", "a LONG", "a STRING", "a COMPLEX<json>", "b STRING"))
                .containsExactly(1L, 1L, "true", true, List.of("true", "false"));
    }

    @Test
    void numbersKeepAllTheirDigitsAsText() {
        write("""
                -12.50::DECIMAL(5, 2) a, 123456789012345678901234.5::DECIMAL(38, 1) b, 18446744073709551615::UBIGINT c,
                0.1::FLOAT d, 4000000000::UINTEGER e, 9007199254740993::DECIMAL(30, 2) f""");

        assertThat(values("a", "b", "c", "d", "e", "f LONG"))
                .containsExactly(
                        -12.5, 1.2345678901234569E+23, 0x1p64, (double) 0.1f, 4_000_000_000L, (1L << 53) + 1);
        assertThat(values("a STRING", "b STRING", "c STRING", "d STRING"))
                .containsExactly("-12.50", "123456789012345678901234.5", "18446744073709551615", "0.1");
    }

    @Test
    void aValueThatItsColumnCannotHoldIsReportedByRow() {
        write("12.50::DECIMAL(5, 2) a");

        assertThat(Specs.readAll(folder, PARQUET, "a LONG").problems())
                .singleElement().asString()
                        .contains("in.parquet], row 1", "[12.5] in column [a]", "not a whole number");
    }

    @Test
    void bytesAreBase64UnlessTheyAreSaidToBeText() {
        write("'hi'::BLOB a, '\\xFF'::BLOB b, UUID '01234567-89ab-cdef-0123-456789abcdef' c");
        String asText = "{'type': 'parquet', 'binaryAsString': true}";

        assertThat(values("a", "b", "c")).containsExactly("aGk=", "/w==", "01234567-89ab-cdef-0123-456789abcdef");
        assertThat(Specs.readAll(folder, asText, "a").rows()).containsExactly(row(0L, "hi"));
        assertThatThrownBy(() -> Specs.readAll(folder, asText, "b")).hasMessageContainingAll("column [b]", "UTF-8");
    }

    @Test
    void nestedValuesKeepTheirNullsAndEmptyLists() {
        write("[{'x': [1, NULL], 'y': MAP {1: 'a'}}, NULL, {'x': [], 'y': NULL}] a, [[1], [], NULL] b");

        assertThat(values("a", "b").stream().map(JsonValues::write)).containsExactly(
                "[{\"x\":[1,null],\"y\":{\"1\":\"a\"}},null,{\"x\":[],\"y\":null}]", "[[1],[],null]");
    }

    @Test
    void variantsAreJsonWhetherOrNotTheyAreShredded() {
        DuckFiles.write(folder.resolve("in.parquet"), """
                SELECT 0 AS ts, unnest([{'a': 1, 'b': ['x']}::VARIANT, {'a': 'one', 'c': {'d': 1.5}}::VARIANT,
                  DATE '1970-01-02'::VARIANT, [true, NULL]::VARIANT]) v""");

        assertThat(Specs.readAll(folder, PARQUET, "v").rows()).extracting(List::getLast).containsExactly(
                Map.of("a", 1L, "b", List.of("x")), Map.of("a", "one", "c", Map.of("d", 1.5)), 86_400_000L,
                row(true, null));
    }

    @Test
    void discoveryTakesTheTypesOfTheFile() {
        write("1 a, 1.5::DOUBLE b, 'x' c, ['x'] d, {'x': 1} e, NULL::INTEGER f");

        assertThat(Specs.discover(folder, PARQUET))
                .containsExactlyInAnyOrder("a LONG", "b DOUBLE", "c STRING", "d ARRAY<STRING>", "e COMPLEX<json>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4_raw"})
    void readsEachCodec(String codec) {
        write("repeat('ab', 500) a", "COMPRESSION " + codec);

        assertThat(values("a")).containsExactly("ab".repeat(500));
    }
}
