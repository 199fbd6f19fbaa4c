package dev.rowan.service.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServer;

class ConnectionTest {
    private static final Watchdog WATCHDOG = new Watchdog();
    private static final Engine ENGINE = new Engine(Path.of("unused"));
    private static final BlockingQueue<RowanException.Category> STOPS = new LinkedBlockingQueue<>();
    private static final HttpClient CLIENT = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static WebServer server;

    @BeforeAll
    static void startServer() {
        TomcatServletWebServerFactory factory = new TomcatServletWebServerFactory(0);
        factory.setAddress(InetAddress.getLoopbackAddress());
        new ConnectionConfiguration().connectionAwareProtocol().customize(factory);
        server = factory.getWebServer(context -> context.addServlet("test", new Handler()).addMapping("/*"));
        server.start();
    }

    @AfterAll
    static void stopServer() {
        CLIENT.shutdownNow();
        server.destroy();
        WATCHDOG.close();
        ENGINE.close();
    }

    @Test
    void aSmallBodyHasAContentLengthEvenIfItWasFlushed() throws Exception {
        HttpResponse<byte[]> response = get("/send?50000");

        assertThat(response.headers().firstValue("Content-Length")).contains("50000");
        assertThat(response.body()).hasSize(50_000);
    }

    @Test
    void aLargeBodyStreamsWhole() throws Exception {
        HttpResponse<byte[]> response = get("/send?2000000");

        assertThat(response.headers().firstValue("Transfer-Encoding")).contains("chunked");
        assertThat(response.body()).hasSize(2_000_000);
    }

    @Test
    void anEarlyFailureLeavesTheResponseFreeForAnError() throws Exception {
        HttpResponse<byte[]> response = get("/fail?50000");

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).isEmpty();
    }

    @Test
    void aLateFailureBreaksTheConnection() {
        assertThatThrownBy(() -> get("/fail?2000000")).isInstanceOf(IOException.class);
    }

    @Test
    void closingTheConnectionCancelsAQueryThatHasWrittenNothing() throws Exception {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(request("/wait?0", "keep-alive"));
        }

        assertThat(STOPS.poll(30, TimeUnit.SECONDS)).isEqualTo(RowanException.Category.CANCELED);
    }

    @Test
    void aPipelinedRequestIsNeitherTakenForACloseNorLost() throws Exception {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(request("/wait?300", "keep-alive"));
            Thread.sleep(100);
            socket.getOutputStream().write(request("/send?1000", "close"));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .containsSubsequence("HTTP/1.1 504", "HTTP/1.1 200", "Content-Length: 1000");
        }
        assertThat(STOPS.poll()).isEqualTo(RowanException.Category.TIMEOUT);
    }

    private static Socket connect() throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), server.getPort());
    }

    private static byte[] request(String path, String connection) {
        return ("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: " + connection + "\r\n\r\n")
                .getBytes(UTF_8);
    }

    private static HttpResponse<byte[]> get(String path) throws Exception {
        URI uri = URI.create("http://localhost:" + server.getPort() + path);
        return CLIENT.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    /** Sends some bytes, fails after some bytes, or waits for some milliseconds. */
    @SuppressWarnings("serial")
    private static final class Handler extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            int amount = Integer.parseInt(request.getQueryString());
            try {
                if (request.getPathInfo().equals("/wait")) {
                    waitToBeStopped(amount);
                }
                StreamedResponse.send(response, "text/plain", out -> {
                    for (int sent = 0; sent < amount; sent += 1000) {
                        out.write(new byte[1000]);
                        out.flush();
                    }
                    if (request.getPathInfo().equals("/fail")) {
                        throw RowanException.invalid("Division by zero");
                    }
                });
            } catch (RowanException e) {
                response.setStatus(e.category().httpStatus());
            }
        }

        private static void waitToBeStopped(long timeoutMillis) {
            try (Execution execution = ENGINE.start()) {
                WATCHDOG.watch(execution, timeoutMillis);
                while (true) {
                    execution.checkpoint();
                    LockSupport.parkNanos(1_000_000);
                }
            } catch (RowanException e) {
                STOPS.add(e.category());
                throw e;
            }
        }
    }
}
