package dev.rowan.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowan.service.FreePorts;
import dev.rowan.standalone.RowanClient;
import dev.rowan.system.testing.Programs;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** A real Prometheus that scrapes the pods' management ports, and evaluates the chart's rules. */
final class Prometheus implements AutoCloseable {
    static final Path RULES = Programs.CHECKOUT.resolve("helm/files/alerts.yaml");

    private final RowanClient api;
    private final Process process;

    Prometheus(Path folder, List<Pod> pods) throws IOException {
        List<String> targets = pods.stream()
                .map(pod -> pod.port("management"))
                .map(port -> port.getHostString() + ":" + port.getPort())
                .toList();
        Path configuration = Files.writeString(Files.createDirectories(folder).resolve("prometheus.yaml"), """
                global: {scrape_interval: 3s, evaluation_interval: 10s}
                rule_files: ["%s"]
                scrape_configs:
                  - {job_name: rowan, metrics_path: /actuator/prometheus, static_configs: [{targets: %s}]}
                """.formatted(RULES, JsonMapper.shared().writeValueAsString(targets)));
        int port = FreePorts.find(1).getFirst();
        api = new RowanClient(port);
        process = Programs.start(folder.resolve("log"), List.of(program("prometheus"), "--config.file=" + configuration,
                "--storage.tsdb.path=" + folder.resolve("data"), "--web.listen-address=127.0.0.1:" + port));
    }

    static String program(String name) {
        return Programs.find("prometheus/usr", name);
    }

    /** The value of each series, without those that are not numbers. */
    List<Double> query(String expression) {
        return api.get("/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8)).at("/data/result").valueStream()
                .map(series -> series.at("/value/1").asString())
                .filter(value -> !value.equals("NaN"))
                .map(value -> Double.valueOf(value.replace("Inf", "Infinity")))
                .toList();
    }

    void awaitData(Collection<String> expressions) {
        await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofSeconds(1)).ignoreExceptions().untilAsserted(() ->
                assertThat(expressions).filteredOn(expression -> query(expression).isEmpty()).as("no data").isEmpty());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
