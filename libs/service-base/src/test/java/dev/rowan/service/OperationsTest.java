package dev.rowan.service;

import static dev.rowan.service.TestService.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.Trace;
import dev.rowan.service.monitor.IngestMeters;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** What an operator sees of one service of a cluster: its metrics, its probes and its way of stopping. */
@Timeout(300)
class OperationsTest {
    @RestController
    static class Probe {
        final CountDownLatch entered = new CountDownLatch(1);
        final CountDownLatch released = new CountDownLatch(1);

        @GetMapping("/things/{id}")
        String trace(@PathVariable int id) {
            return Trace.current().id();
        }

        @GetMapping("/slow")
        String slow() throws InterruptedException {
            entered.countDown();
            released.await();
            return "done";
        }
    }

    @Test
    void metricsAreOnlyOnTheManagementPortAndHaveBoundedLabels(@TempDir Path home) {
        try (TestService service = TestService.start(home, Map.of(), Probe.class)) {
            IngestMeters rows = service.context().getBean(IngestMeters.class);
            for (int table = 0; table < 300; table++) {
                rows.read("t" + table, IngestMeters.Source.BATCH, 2, 0, 0, 0);
            }
            Stream.of("/things/1", "/things/2", "/things/x", "/nowhere").forEach(path -> get(service.port(), path));

            assertThat(get(service.port(), "/actuator/prometheus").statusCode()).isEqualTo(404);
            assertThat(get(service.managementPort(), "/things/1").statusCode()).isEqualTo(404);
            assertThat(get(service.managementPort(), "/actuator/prometheus").body().lines())
                    .allMatch(line -> line.matches("(# (HELP|TYPE) )?rowan_.*"))
                    .noneMatch(line -> line.contains("t200") || line.contains("nowhere"))
                    .contains(
                            "rowan_request_seconds_count{outcome=\"success\",role=\"metadata\","
                                    + "route=\"/things/{id}\"} 2",
                            "rowan_ingest_rows_total{outcome=\"stored\",role=\"metadata\",source=\"batch\","
                                    + "table=\"/other\"} 200.0");
        }
    }

    @Test
    void aTraceGoesOnUnlessItsHeaderIsMalformedAndGraphiteGetsTheMeters(@TempDir Path home) throws IOException {
        String id = "4bf92f3577b34da6a3ce929d0e0e4736";
        try (ServerSocket graphite = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
                TestService service = TestService.start(home, Map.of(
                        "ROWAN_GRAPHITE", "127.0.0.1:" + graphite.getLocalPort(), "ROWAN_GRAPHITE_SECONDS", "1"),
                        Probe.class);
                Socket push = graphite.accept()) {
            HttpResponse<String> given = get(service.port(), "/things/1", Trace.HEADER, new Trace(id).header());
            HttpResponse<String> malformed = get(service.port(), "/things/1", Trace.HEADER, "00-" + id + "-x");

            assertThat(given.body()).isEqualTo(id);
            assertThat(malformed.body()).matches("[0-9a-f]{32}").isNotEqualTo(id);
            assertThat(malformed.headers().firstValue("X-Trace-Id")).hasValue(malformed.body());
            assertThat(new BufferedReader(new InputStreamReader(push.getInputStream(), UTF_8)).lines().findFirst())
                    .hasValueSatisfying(line -> assertThat(line).matches("rowan\\.\\S+;role=metadata\\S* \\S+ \\d+"));
        }
    }

    @Test
    void aServiceThatIsStoppedTurnsClientsAwayAndFinishesWhatIsOpen(@TempDir Path home) throws Exception {
        TestService service = TestService.start(home, Map.of("ROWAN_DRAIN_SECONDS", "3"), Probe.class);
        Probe probe = service.context().getBean(Probe.class);
        int management = service.managementPort();
        assertThat(get(management, "/actuator/health/readiness").statusCode()).isEqualTo(200);
        var open = new FutureTask<>(() -> get(service.port(), "/slow"));
        Thread.startVirtualThread(open);
        probe.entered.await();

        Thread stopping = Thread.startVirtualThread(service::close);
        while (get(management, "/actuator/health/readiness").statusCode() == 200) {
            Thread.sleep(10);
        }

        assertThat(get(service.port(), "/things/1").headers().firstValue("Connection")).hasValue("close");
        assertThat(stopping.join(Duration.ofMillis(3500))).isFalse();
        probe.released.countDown();
        assertThat(open.get().body()).isEqualTo("done");
        stopping.join();
    }
}
