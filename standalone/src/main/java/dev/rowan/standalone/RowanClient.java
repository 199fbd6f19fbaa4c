package dev.rowan.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.ErrorReply;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import dev.rowan.service.security.Credentials;
import dev.rowan.service.security.ServiceAccess;
import dev.rowan.service.security.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls Rowan through its public API. A refusal arrives as a {@link RowanException}. */
public final class RowanClient {
    private static final Supplier<HttpClient> PLAIN = Suppliers.memoize(() -> builder().build());
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final String TASK = "/druid/indexer/v1/task";

    private final HttpClient http;
    private final URI address;
    private final Map<String, String> headers;

    public RowanClient(int port) {
        this(PLAIN.get(), onLoopback(port), Map.of());
    }

    private RowanClient(HttpClient http, URI address, Map<String, String> headers) {
        this.http = http;
        this.address = address;
        this.headers = headers;
    }

    /** Calls as the services with these variables call each other. */
    public static RowanClient asService(int port, Map<String, String> variables) {
        ServiceAccess access = new ServiceAccess(variables);
        return new RowanClient(httpWith(access.tls()), access.secure(onLoopback(port)), access.headers());
    }

    /** For the commands: the server that the settings name, or else the one that they would start. */
    static RowanClient asUser(Settings settings) {
        Optional<String> url = settings.text("ROWAN_URL");
        RowanClient client;
        if (url.isEmpty()) {
            RowanClient local = asService(settings.port(), settings.variables());
            client = settings.text(Credentials.ADMIN_PASSWORD)
                    .map(password -> local.as(Credentials.ADMIN, password))
                    .orElse(local);
        } else if (url.get().matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
            client = new RowanClient(httpWith(settings.text(Tls.CA).map(Path::of).map(Tls::trusting)),
                    URI.create(url.get().replaceFirst("/$", "")), Map.of());
        } else {
            throw RowanException.invalid("ROWAN_URL must be like https://host:8888, without credentials");
        }
        return authorization(settings).map(value -> client.with(HttpHeaders.AUTHORIZATION, value)).orElse(client);
    }

    private static Optional<String> authorization(Settings settings) {
        return settings.text("ROWAN_TOKEN").map(token -> "Bearer " + token).or(() -> settings.text("ROWAN_AUTH")
                .map(login -> "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8))));
    }

    private static URI onLoopback(int port) {
        return URI.create("http://" + Services.ADDRESS + ":" + port);
    }

    private static HttpClient httpWith(Optional<SSLContext> tls) {
        return tls.map(context -> builder().sslContext(context).build()).orElseGet(PLAIN);
    }

    private static HttpClient.Builder builder() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
    }

    /** A client that sends these credentials. */
    public RowanClient as(String user, String password) {
        return with("Authorization", "Basic " + HttpHeaders.encodeBasicAuth(user, password, UTF_8));
    }

    public RowanClient with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new RowanClient(http, address, more);
    }

    public URI address() {
        return address;
    }

    public boolean isHealthy() {
        try {
            return get("/status/health").asBoolean();
        } catch (RowanException | UncheckedIOException _) {
            return false;
        }
    }

    /** The rows, as a list of objects. */
    public JsonNode sql(String query) {
        return post("/druid/v2/sql", JsonMapper.shared().writeValueAsString(Map.of("query", query)));
    }

    public boolean hasTable(String name) {
        return get("/druid/coordinator/v1/datasources").valueStream().anyMatch(table -> table.asString().equals(name));
    }

    /** Returns the task's id. */
    public String submit(String spec) {
        return post(TASK, spec).path("task").asString();
    }

    public JsonNode status(String taskId) {
        return get(TASK + "/" + taskId + "/status").path("status");
    }

    public JsonNode report(String taskId) {
        return get(TASK + "/" + taskId + "/reports").path("ingestionStatsAndErrors").path("payload");
    }

    public String log(String taskId) {
        return text(TASK + "/" + taskId + "/log");
    }

    /** Returns when the task has succeeded, or throws its error. The watcher runs at each poll. */
    public void await(String taskId, Runnable watcher) {
        while (true) {
            JsonNode status = status(taskId);
            watcher.run();
            switch (TaskState.valueOf(status.path("status").asString())) {
                case SUCCESS -> {
                    return;
                }
                case FAILED -> throw RowanException.invalid("The task failed: %s", status.path("errorMsg").asString());
                case PENDING, WAITING, RUNNING -> LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    public JsonNode get(String path) {
        return JsonMapper.shared().readTree(text(path));
    }

    public String text(String path) {
        return call(request(path).build());
    }

    public JsonNode post(String path, String json) {
        return JsonMapper.shared().readTree(call(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build()));
    }

    public void delete(String path) {
        call(request(path).DELETE().build());
    }

    /** Posts a body and gives the reply's as it arrives. Both may be of any size, and take any time. */
    public InputStream stream(String path, String contentType, HttpRequest.BodyPublisher body) {
        return send(untimed(path).header("Content-Type", contentType).POST(body).build());
    }

    private HttpRequest.Builder request(String path) {
        return untimed(path).timeout(TIMEOUT);
    }

    private HttpRequest.Builder untimed(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + path));
        headers.forEach(request::header);
        return request;
    }

    private String call(HttpRequest request) {
        return textOf(send(request));
    }

    private InputStream send(HttpRequest request) {
        HttpResponse<InputStream> reply;
        try {
            reply = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
        } catch (ConnectException e) {
            throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE,
                    "Nothing answers at " + address + ". Run ./rowan start, or set ROWAN_PORT or ROWAN_URL",
                    Map.of(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new RowanException(RowanException.Category.CANCELED, "Interrupted while calling " + request.uri());
        }
        if (reply.statusCode() < 400) {
            return reply.body();
        }
        String body = textOf(reply.body());
        if (reply.statusCode() == RowanException.Category.UNAUTHORIZED.httpStatus()
                && !headers.containsKey(HttpHeaders.AUTHORIZATION)) {
            throw new RowanException(RowanException.Category.UNAUTHORIZED,
                    address + " asks for credentials. Set ROWAN_AUTH to user:password, or ROWAN_TOKEN to a token");
        }
        throw body.startsWith("{")
                ? JsonMapper.shared().readValue(body, ErrorReply.class).toException()
                : RowanException.invalid("%s answered with the status %d", request.uri(), reply.statusCode());
    }

    private static String textOf(InputStream body) {
        try (body) {
            return new String(body.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
