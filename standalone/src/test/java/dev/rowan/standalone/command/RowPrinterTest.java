package dev.rowan.standalone.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class RowPrinterTest {
    private static final String ROWS = """
            [["Zürich", 12], ["=1+1", -3.5], ["a,\\"b\\"\\n\\u001b[2J\\u009b", null], ["", 7]]""";

    private static String print(RowPrinter printer) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        printer.print(List.of("@city", "n"), JsonMapper.shared().readTree(ROWS).iterator(),
                new PrintStream(out, true, UTF_8));
        return out.toString(UTF_8);
    }

    @Test
    void aTableSpellsOutWhatATerminalWouldObey() {
        assertThat(print(RowPrinter.TABLE)).isEqualTo("""
                @city                          n
                --------------------------  ----
                Zürich                        12
                =1+1                        -3.5
                a,"b"\\u000a\\u001b[2J\\u009b  NULL
                                               7
                (4 rows)
                """);
    }

    @Test
    void csvKeepsFormulasTextAndNumbersNumbers() {
        assertThat(print(RowPrinter.CSV)).isEqualTo("""
                '@city,n
                Zürich,12
                '=1+1,-3.5
                "a,""b""
                \\u001b[2J\\u009b",
                "",7
                """);
    }

    @Test
    void jsonKeepsEveryValueExactly() {
        String json = print(RowPrinter.JSON);

        assertThat(json).doesNotContain("\u001b", "\u009b");
        assertThat(JsonMapper.shared().readTree(json).valueStream().map(row -> row.path("@city").asString()))
                .containsExactly("Zürich", "=1+1", "a,\"b\"\n\u001b[2J\u009b", "");
    }
}
