package dev.rowan.ingestion.push;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.spec.InputFormatSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;

class PushBodyTest {
    private static byte[] bytes(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    private static List<String> records(PushedEvents events) {
        return events.records().stream().map(value -> new String(value, UTF_8).replace('"', '\'')).toList();
    }

    @Test
    void eventsBecomeLinesWithTheirTextUnchanged() {
        PushedEvents events =
                PushBody.json(bytes("[{'a':\n1.10}, {'b':'é}'}] {'c':[123456789012345678901]}"), "t").get("t");

        assertThat(events.count()).isEqualTo(3);
        assertThat(records(events)).containsExactly("{'a': 1.10}\n{'b':'é}'}\n{'c':[123456789012345678901]}\n");
    }

    @Test
    void withoutATableEachEventNamesItsOwn() {
        Map<String, PushedEvents> tables =
                PushBody.json(bytes("{'x':{'feed':'no'},'feed':'a'} {'dataSource':'b','feed':'a'}"), null);

        assertThat(records(tables.get("a"))).containsExactly("{'x':{'feed':'no'},'feed':'a'}\n");
        assertThat(tables).containsOnlyKeys("a", "b");
        assertThatThrownBy(() -> PushBody.json(bytes("{'feed':'a'} {}"), null)).hasMessageContaining("Event 2 has no");
        assertThatThrownBy(() -> PushBody.json(bytes("{'feed':'a/b'}"), null)).hasMessageContaining("no slash");
    }

    @Test
    void anythingButObjectsIsRefused() {
        assertThatThrownBy(() -> PushBody.json(bytes("[{}, 5]"), "t")).hasMessage("Event 2 is not a JSON object");
        assertThatThrownBy(() -> PushBody.json(bytes("[[{}]]"), "t")).hasMessage("Event 1 is not a JSON object");
        assertThatThrownBy(() -> PushBody.json(bytes("[{}, {"), "t")).isInstanceOf(JacksonException.class);
    }

    @Test
    void aLineMayNotLeaveAQuoteOpen() {
        InputFormatSpec.Delimited csv = new InputFormatSpec.Delimited(",", "|", true, List.of("a", "b"), 0, false);

        assertThat(records(PushBody.lines(bytes("1,5' nail\n\r\n2, 'a,''b'\n3,''"), csv)))
                .containsExactly("1,5' nail\n2, 'a,''b'\n3,''\n");
        assertThatThrownBy(() -> PushBody.lines(bytes("1,a\n5' nail,'open''\n3,c'"), csv))
                .hasMessage("Line 2 has a quote that is not closed");
    }

    @Test
    void smileIsReadAsTheSameJson() {
        byte[] smile = Smile.write(List.of(Map.of("n", Long.MAX_VALUE), Map.of("n", 0.1)));

        assertThat(records(PushBody.json(Smile.toJson(smile, _ -> {}), "t").get("t")))
                .containsExactly("{'n':9223372036854775807}\n{'n':0.1}\n");
    }

    @Test
    void bodiesShareOneBudget() throws IOException {
        Semaphore memory = new Semaphore(10);
        try (BodyBudget first = new BodyBudget(memory); BodyBudget second = new BodyBudget(memory)) {
            assertThat(first.read(new ByteArrayInputStream(new byte[6]))).hasSize(6);
            assertThatThrownBy(() -> second.read(new ByteArrayInputStream(new byte[6])))
                    .hasMessageContaining("at once");
        }
        assertThat(memory.availablePermits()).isEqualTo(10);
    }
}
