package dev.rowan.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.node.Role;
import dev.rowan.engine.error.RowanException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The guards and error replies that every service has, over a real socket. */
class FrontDoorTest {
    private static final HttpClient HTTP = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private static final int PORT = FreePorts.find(1).getFirst();
    private static ConfigurableApplicationContext service;

    @RestController
    static class Probe {
        @PostMapping("/echo")
        JsonNode echo(InputStream body) {
            return JsonMapper.shared().readTree(body);
        }

        @GetMapping("/timeout")
        void timeOut(HttpServletResponse response, @RequestParam int afterBytes) throws IOException {
            response.setHeader("X-Druid-Query-Id", "q1");
            response.getOutputStream().write(new byte[afterBytes]);
            throw new RowanException(RowanException.Category.TIMEOUT, "Too slow");
        }
    }

    @BeforeAll
    static void start(@TempDir Path home) {
        Settings settings = Settings.of(EnumSet.allOf(Role.class), Map.of(
                "ROWAN_HOME", home.toString(), "ROWAN_PORT", "" + PORT, "ROWAN_SERVER_NAMES", "Rowan.example"));
        service = Services.start(settings, Home.lock(home), Probe.class, TestService.Registry.class);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/status/health", "/status/health/", "//status//health//"})
    void slashesDoNotMatter(String path) throws Exception {
        assertThat(send(request(path).header("Accept", "text/html")).body()).isEqualTo("true");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:1, , 200", "'[::1]:1', , 200", "rowan.EXAMPLE, https://rowan.example, 200",
        "localhost:1, http://localhost:1, 200", "localhost:1, http://localhost:2, 403", "localhost, null, 403",
        "other.example, , 403", "localhost.other.example:1, , 403", "other.example, http://other.example, 403"
    })
    void onlyItsOwnNamesAndPagesAreServed(String host, String origin, int status) throws IOException {
        String headers = "Host: " + host + (origin == null ? "" : "\r\nOrigin: " + origin);

        assertThat(raw("GET /status HTTP/1.1\r\n" + headers)).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void standaloneDoesNotServeTheInternalPaths() throws Exception {
        assertThat(send(request(InternalPaths.ROOT + "/nodes?id=a").DELETE()).statusCode()).isEqualTo(404);
    }

    @Test
    void malformedJsonIsRefusedWithItsPosition() throws Exception {
        HttpResponse<String> reply = post(HttpRequest.BodyPublishers.ofString("{\n  \"a\": ]"));

        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(reply.body()).contains("\"error\":\"druidException\"", "line 2, column 8");
    }

    @Test
    void deepNestingIsRefused() throws Exception {
        assertThat(post(HttpRequest.BodyPublishers.ofString("[".repeat(100_000))).statusCode()).isEqualTo(400);
    }

    @Test
    void anOversizedBodyIsRefusedEvenIfItsLengthIsNotDeclared() throws Exception {
        byte[] blanks = " ".repeat(1 << 20).getBytes(UTF_8);

        assertThat(post(HttpRequest.BodyPublishers.ofByteArrays(Collections.nCopies(65, blanks))).body())
                .contains("limit of 64 MiB");
    }

    @Test
    void aFailureBeforeTheFirstByteIsSentBecomesAnErrorReply() throws Exception {
        HttpResponse<String> reply = send(request("/timeout?afterBytes=10"));

        assertThat(reply.statusCode()).isEqualTo(504);
        assertThat(reply.body()).startsWith("{\"error\":\"Query timeout\"");
        assertThat(reply.headers().firstValue("X-Druid-Query-Id")).contains("q1");
    }

    @Test
    void aFailureInTheMiddleOfAReplyBreaksTheConnection() {
        assertThatThrownBy(() -> send(request("/timeout?afterBytes=100000"))).isInstanceOf(IOException.class);
    }

    @Test
    void aBadParameterIsNamed() throws Exception {
        HttpResponse<String> reply = send(request("/timeout?afterBytes=many"));

        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(reply.body()).contains("[many]", "[afterBytes]");
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + PORT + path));
    }

    private static HttpResponse<String> post(HttpRequest.BodyPublisher body) throws Exception {
        return send(request("/echo").POST(body));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    /** The JDK's client will not set a Host header. */
    private static String raw(String head) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), PORT)) {
            socket.getOutputStream().write((head + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
