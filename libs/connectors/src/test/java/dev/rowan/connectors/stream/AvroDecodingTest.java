package dev.rowan.connectors.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.rowan.contracts.spec.AllowedHosts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class AvroDecodingTest {
    private static final String FIRST = "{'type': 'record', 'name': 'E', 'fields': [{'name': 'ts', 'type': 'long'}, "
            + "{'name': 'a', 'type': 'string'}]}";
    private static final String SECOND = "{'type': 'record', 'name': 'E', 'fields': [{'name': 'a', 'type': 'long'}, "
            + "{'name': 'ts', 'type': 'long'}, {'name': 'b', 'type': 'Colour'}]}";
    private static final String COLOUR = "{'type': 'enum', 'name': 'Colour', 'symbols': ['red', 'blue']}";

    /** Whole numbers are doubled in Avro's encoding, and a string starts with its length. */
    private static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        IntStream.range(0, values.length).forEach(at -> bytes[at] = (byte) values[at]);
        return bytes;
    }

    private static Decoding decoding(String decoder) {
        return new Decoding("{'type': 'avro_stream', 'avroBytesDecoder': " + decoder + "}", "ts");
    }

    @Test
    void aDamagedRecordIsRejectedAlone() {
        Decoding avro = decoding("{'type': 'schema_inline', 'schema': " + FIRST + "}");

        assertThat(avro.values(List.of(
                        bytes(2, 2, 'x'), bytes(4, 6, 'y'), bytes(6, 2, 'z', 0), bytes(8, 0xE0, 0xFF, 0xFF, 0xFF, 0x0F),
                        bytes(8, 2, 0xFF), bytes(10, 0))))
                .containsExactly("0 @1 {a=x}", "1 rejected", "2 rejected", "3 rejected", "4 rejected", "5 @5 {a=}");
        assertThat(avro.rejected.get(1).reason()).contains("bytes are left over");
        assertThat(avro.rejected.getFirst().text()).isEqualTo("BAZ5");
    }

    @Test
    void inlineSchemasAreChosenByNumber() {
        assertThat(decoding("{'type': 'multiple_schemas_inline', 'schemas': {'3': " + FIRST + "}}")
                        .values(List.of(bytes(1, 0, 0, 0, 3, 2, 2, 'x'), bytes(1, 0, 0, 0, 4, 2, 2, 'x'))))
                .containsExactly("0 @1 {a=x}", "1 rejected");
    }

    @Test
    void aRegistryGivesEachRecordItsSchemaAndIsWaitedForWhileItFails() throws IOException {
        Map<String, Object> replies = new ConcurrentHashMap<>();
        HttpServer registry = serve(replies);
        try {
            Decoding avro = decoding("{'type': 'schema_registry', 'url': 'http://127.0.0.1:"
                    + registry.getAddress().getPort() + "', 'config': {'basic.auth.user.info': 'ann:secret'}}");
            List<byte[]> values = List.of(bytes(0, 0, 0, 0, 1, 2, 2, 'x'), bytes(0, 0, 0, 0, 2, 14, 4, 2),
                    bytes(0, 0, 0, 0, 3, 2), bytes('{', '}'), bytes(0, 0, 0, 0, 1, 6, 2, 'y'));
            replies.put("/schemas/ids/1", Map.of("schema", FIRST.replace('\'', '"')));
            assertThatThrownBy(() -> avro.values(values)).hasMessageContaining("schemas/ids/2", "status 404");
            assertThat(avro.rejected).isEmpty();

            replies.put("/schemas/ids/2", Map.of("schema", SECOND.replace('\'', '"'),
                    "references", List.of(Map.of("name", "Colour", "subject", "colour", "version", 1))));
            replies.put("/subjects/colour/versions/1", Map.of("schema", COLOUR.replace('\'', '"')));
            replies.put("/schemas/ids/3", Map.of("error_code", 40403));
            assertThat(avro.values(values))
                    .containsExactly("0 @1 {a=x}", "1 @2 {a=7, b=blue}", "2 rejected", "3 rejected", "4 @3 {a=y}");
        } finally {
            registry.stop(0);
        }
    }

    @Test
    void aRegistryMustBeAnAllowedHost() {
        assertThatThrownBy(() -> decoding("{'type': 'schema_registry', 'url': 'http://registry.invalid'}"))
                .hasMessageContaining(AllowedHosts.SETTING);
    }

    private static HttpServer serve(Map<String, Object> replies) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String reply = JsonMapper.shared().writeValueAsString(
                    replies.getOrDefault(exchange.getRequestURI().getPath(), Map.of()));
            boolean known = "Basic YW5uOnNlY3JldA==".equals(exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(!known ? 401 : reply.contains("schema") ? 200 : 404, 0);
            exchange.getResponseBody().write(reply.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        return server;
    }
}
