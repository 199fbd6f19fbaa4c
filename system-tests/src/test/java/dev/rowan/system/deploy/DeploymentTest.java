package dev.rowan.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.rowan.contracts.Trace;
import dev.rowan.standalone.RowanClient;
import dev.rowan.system.testing.Await;
import dev.rowan.system.testing.Endpoint;
import dev.rowan.system.testing.Programs;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.Sales;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The cluster that the chart renders, with two replicas of each service. The tests share it, in order. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems have only one loopback address")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(1800)
class DeploymentTest {
    /** Kills and restarts every replica. Otherwise the first of each service is killed, and the second restarted. */
    private static final boolean LONG_FORM = Boolean.getBoolean("rowan.failover.long");
    private static final int ROWS = 1_000;
    private static final String DOOMED = "SELECT COUNT(*) AS n FROM corrected WHERE doomed = 1";
    private static RenderedCluster cluster;
    private static Prometheus prometheus;
    private static Sales sales;
    private static Path input;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        input = Sales.write(Rowans.input(folder).resolve("sales.csv"), ROWS);
        cluster = new RenderedCluster(folder);
        cluster.start();
        prometheus = new Prometheus(folder.resolve("prometheus"), cluster.pods());
        sales = new Sales(cluster.client(), "sales");
        sales.append(input);
    }

    @AfterAll
    static void stop() {
        if (prometheus != null) {
            prometheus.close();
        }
        cluster.close();
    }

    @Test
    @Order(1)
    void theFrontDoorLeadsToEveryPublicPathAndToNoMetrics() {
        RowanClient rowan = cluster.client();
        List<String> unmapped = Endpoint.in(rowan.get("/v3/api-docs")).stream()
                .filter(endpoint -> endpoint.method().equals("GET"))
                .map(endpoint -> endpoint.path().replace("{}", "nothing"))
                .filter(path -> String.valueOf(catchThrowable(() -> rowan.text(path))).contains("No endpoint"))
                .toList();

        assertThat(unmapped).isNotEmpty().allMatch(path -> path.startsWith("/actuator"));
    }

    @Test
    @Order(2)
    void oneQuerysLogLinesShareItsTraceIdAcrossServices() {
        Trace trace = Trace.from(null);

        new Sales(cluster.client().with(Trace.HEADER, trace.header()), "sales").totals();

        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> assertThat(cluster.pods().stream()
                .flatMap(pod -> pod.log().lines())
                .filter(line -> line.contains(trace.id()))
                .map(JsonMapper.shared()::readTree)
                .filter(line -> line.path("traceId").asString().equals(trace.id()))
                .map(line -> line.at("/service/name").asString()))
                .contains("rowan-query", "rowan-metadata", "rowan-segment"));
    }

    @Test
    @Order(3)
    void whileTheCatalogIsDownWritesWaitAndQueriesFailUnlessTheyAcceptTheLastKnownVersion() throws Exception {
        RowanClient rowan = cluster.client();
        String stale = "SET allowStaleCatalog = TRUE; SELECT COUNT(*) AS n FROM sales";
        cluster.cutOffDatabase();
        FutureTask<String> load = new FutureTask<>(() -> sales.append(input));
        FutureTask<JsonNode> insert = new FutureTask<>(
                () -> rowan.sql("INSERT INTO copied SELECT * FROM sales LIMIT 7 PARTITIONED BY ALL"));
        try {
            Thread.startVirtualThread(load);
            Thread.startVirtualThread(insert);

            assertThatThrownBy(sales::totals).hasMessageStartingWith("The catalog is down");
            assertThat(rowan.sql(stale)).hasToString("[{\"n\":" + ROWS + "}]");
            assertThat(List.of(load, insert)).noneMatch(Future::isDone);
        } finally {
            cluster.restoreDatabase();
        }

        load.get();
        insert.get();
        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(ROWS).plus(Sales.Totals.of(ROWS)));
        assertThat(rowan.sql("SELECT COUNT(*) AS n FROM copied")).hasToString("[{\"n\":7}]");
    }

    @Test
    @Order(4)
    void killsAndARollingRestartUnderLoadCostNoAnswerAndNoRow() throws Exception {
        try (Workload workload = new Workload(cluster)) {
            // A table's first rows are committed at once, and only later ones stay live.
            cluster.client().post("/v1/post/corrected", "{\"doomed\": 0}");
            workload.awaitAnswers();
            Await.until(() -> assertThat(cluster.client().hasTable("corrected")).isTrue());
            for (int replica = 0; replica < (LONG_FORM ? 2 : 1); replica++) {
                List<Pod> victims = replicas(replica);
                for (Pod victim : victims) {
                    if (victim.role().equals("query")) {
                        workload.excusingBrokenConnections(() -> cluster.kill(victim));
                    } else if (victim.role().equals("segment")) {
                        deleteLiveRowsJustAfterKilling(victim);
                    } else {
                        cluster.kill(victim);
                    }
                    workload.awaitAnswers();
                }
                cluster.start(victims);
            }
            for (int replica = 1; replica >= (LONG_FORM ? 0 : 1); replica--) {
                cluster.restart(replicas(replica));
                workload.awaitAnswers();
            }
            prometheus.awaitData(panelQueries());
            workload.verify();
            assertThat(cluster.client().sql(DOOMED)).hasToString("[{\"n\":0}]");
        }
    }

    private static void deleteLiveRowsJustAfterKilling(Pod victim) {
        RowanClient rowan = cluster.client();
        Await.until(() -> rowan.with("Idempotency-Key", victim.port("main").getHostString())
                .post("/v1/post/corrected", "[{\"doomed\": 1}, {\"doomed\": 0}]"));
        Await.until(() -> assertThat(rowan.sql(DOOMED)).hasToString("[{\"n\":1}]"));
        cluster.kill(victim);
        rowan.sql("DELETE FROM corrected WHERE doomed = 1");
    }

    private static List<Pod> replicas(int replica) {
        return RenderedCluster.ROLES.stream().map(role -> cluster.pod(role, replica)).toList();
    }

    private static List<String> panelQueries() throws IOException {
        try (Stream<Path> dashboards = Files.list(Programs.CHECKOUT.resolve("helm/files/dashboards"))) {
            List<String> queries = dashboards
                    .flatMap(file -> JsonMapper.shared().readTree(file).findValuesAsString("expr").stream())
                    .map(query -> query.replace("$job", "rowan").replace("$__rate_interval", "10m"))
                    .toList();
            assertThat(queries).hasSizeGreaterThan(20);
            return queries;
        }
    }

    @Test
    @Order(5)
    void prometheusScrapesEveryReplicaAndHasWhatTheRulesRead() throws IOException {
        List<String> names = Pattern.compile("rowan_\\w+").matcher(Files.readString(Prometheus.RULES)).results()
                .map(MatchResult::group)
                .toList();

        prometheus.awaitData(names);
        prometheus.awaitData(List.of(
                "sum(up) == 8",
                "max(rowan_table_rows{table=\"sales\"}) == " + 2 * ROWS,
                "max_over_time(rowan_ingest_rows_total{table=\"streamed\", outcome=\"rejected\"}[1h]) == 1"));
    }

    @Test
    @Order(6)
    @EnabledIfSystemProperty(named = "rowan.failover.long", matches = "true")
    void largeResultsAreExactThoughANodeIsKilledWhileTheyArrive() throws Exception {
        new LargeResults(cluster, input.resolveSibling("large.csv")).verify();
    }
}
