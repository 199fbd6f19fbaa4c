package dev.rowan.system.deploy;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowan.service.NodeAddress;
import dev.rowan.service.Settings;
import dev.rowan.system.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One replica, run with the command and environment of a rendered pod template. A loopback address stands for the pod's
 * own, so every replica has the ports that the chart gave it, and folders stand for the image and the volumes.
 */
final class Pod {
    private static final HttpClient HTTP = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    private final JsonNode container;
    private final String address;
    private final Path root;
    private final boolean keepsHome;
    private final Map<String, String> secrets;
    private Process process;
    private int starts;

    /** @param secrets by "name/key" */
    Pod(JsonNode workload, String address, Path root, Map<String, String> secrets) throws IOException {
        this.container = workload.at("/spec/template/spec/containers/0");
        this.address = address;
        this.root = Files.createDirectories(root);
        this.keepsHome = workload.path("kind").asString().equals("StatefulSet");
        this.secrets = secrets;
        // As in its image, a service does not see the classes of the others.
        Files.writeString(root.resolve("classpath"), Stream.of(System.getProperty("java.class.path").split(":"))
                .filter(entry -> !entry.matches(".*(-service/|/standalone/|/system-tests/|-standalone).*")
                        || entry.contains(role() + "-service"))
                .collect(Collectors.joining(File.pathSeparator, "\"", "\"")));
    }

    String role() {
        return container.path("name").asString();
    }

    InetSocketAddress port(String name) {
        return container.path("ports").valueStream()
                .filter(port -> port.path("name").asString().equals(name))
                .map(port -> new InetSocketAddress(address, port.path("containerPort").asInt()))
                .findFirst()
                .orElseThrow();
    }

    void start() throws IOException {
        starts++;
        ProcessBuilder builder = new ProcessBuilder(container.path("command").valueStream()
                .map(word -> word.asString().equals("java") ? Programs.java() : word.asString()
                        .replace("/app/config", Programs.CHECKOUT.resolve("standalone/config").toString())
                        .replace("/app/jib-classpath-file", root.resolve("classpath").toString()))
                .toList());
        Map<String, String> environment = builder.environment();
        environment.clear();
        container.path("env").forEach(variable -> environment.put(variable.path("name").asString(), valueOf(variable)));
        environment.put(Settings.HOME, root.resolve(keepsHome ? "home" : "home-" + starts).toString());
        environment.put(NodeAddress.BIND, address);
        environment.put("AWS_EC2_METADATA_DISABLED", "true");
        process = builder.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(root.resolve("log").toFile()))
                .start();
    }

    private String valueOf(JsonNode variable) {
        if (variable.has("value")) {
            return variable.path("value").asString();
        }
        if (variable.at("/valueFrom/fieldRef/fieldPath").asString("").equals("status.podIP")) {
            return address;
        }
        JsonNode secret = variable.at("/valueFrom/secretKeyRef");
        return requireNonNull(secrets.get(secret.path("name").asString() + "/" + secret.path("key").asString()));
    }

    void awaitReady() {
        await().atMost(Duration.ofMinutes(10)).pollInterval(Duration.ofMillis(250))
                .until(() -> !process.isAlive() || passes("readinessProbe"));
        assertThat(process.isAlive() && passes("startupProbe") && passes("livenessProbe")).as(this::log).isTrue();
    }

    boolean passes(String probe) {
        JsonNode request = container.path(probe).path("httpGet");
        try {
            return get(request.path("port").asString(), request.path("path").asString()).statusCode() == 200;
        } catch (IOException _) {
            return false;
        }
    }

    HttpResponse<String> get(String port, String path) throws IOException {
        try {
            URI uri = URI.create("http://" + address + ":" + port(port).getPort() + path);
            return HTTP.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Sends SIGTERM. */
    void terminate() {
        process.destroy();
    }

    void awaitExit() {
        process.onExit().join();
    }

    void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    String log() {
        try {
            return Files.readString(root.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
