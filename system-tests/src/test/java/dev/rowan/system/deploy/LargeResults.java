package dev.rowan.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowan.standalone.RowanClient;
import dev.rowan.system.testing.Sales;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import tools.jackson.databind.json.JsonMapper;

/** A scan, a GROUP BY and an ORDER BY, each of which loses either segment node after much of its result has arrived. */
final class LargeResults {
    private static final int ROWS = 4_000_000;
    /** Of about 64 MB, and far more than a query service holds back. */
    private static final long BYTES_BEFORE_THE_KILL = 18 << 20;
    private static final String SCAN = "SELECT amount, LEAST(1, TIMESTAMP_TO_MILLIS(__time) + 1) FROM \"large\"";
    private static final String GROUPS = "SELECT amount, COUNT(*) FROM \"large\" GROUP BY 1";
    private static final String SORTED = SCAN + " ORDER BY amount";

    private final RenderedCluster cluster;
    private final RowanClient rowan;

    LargeResults(RenderedCluster cluster, Path file) throws IOException {
        this.cluster = cluster;
        // The totals that tell when to kill are those of one query service.
        cluster.kill(cluster.pod("query", 1));
        rowan = cluster.client();
        new Sales(rowan, "large").append(Sales.write(file, ROWS));
    }

    void verify() throws Exception {
        for (String query : List.of(SCAN, GROUPS, SORTED)) {
            long retries = total("retries");
            for (int replica = 0; replica < 2; replica++) {
                answerWithout(cluster.pod("segment", replica), query);
            }
            assertThat(total("retries")).as(query).isGreaterThan(retries);
        }
    }

    private void answerWithout(Pod victim, String query) throws Exception {
        await().atMost(Duration.ofMinutes(2)).until(() -> {
            long calls = total("calls");
            rowan.sql("SELECT SUM(amount) FROM \"large\"");
            return total("calls") == calls + 2;
        });
        long before = total("bytesReceived");
        FutureTask<BitSet> answer = new FutureTask<>(() -> amounts(query));
        Thread.ofPlatform().daemon().start(answer);
        await().atMost(Duration.ofMinutes(5)).pollInterval(Duration.ofMillis(5))
                .until(() -> answer.isDone() || total("bytesReceived") - before > BYTES_BEFORE_THE_KILL);
        long received = total("bytesReceived") - before;
        long retries = total("retries");
        cluster.kill(victim);

        assertThat(answer.get().cardinality()).as(query).isEqualTo(ROWS);
        System.out.printf("%s: killed after %d MiB, exact after %d retries and %d MiB%n",
                query, received >> 20, total("retries") - retries, (total("bytesReceived") - before) >> 20);
        cluster.start(List.of(victim));
    }

    private BitSet amounts(String query) throws IOException {
        String request = JsonMapper.shared().writeValueAsString(Map.of("query", query, "resultFormat", "csv"));
        BitSet amounts = new BitSet();
        try (BufferedReader rows = new BufferedReader(new InputStreamReader(
                rowan.stream("/druid/v2/sql", "application/json", HttpRequest.BodyPublishers.ofString(request)),
                UTF_8))) {
            rows.lines().filter(row -> !row.isEmpty()).forEach(row -> {
                int amount = Integer.parseInt(row.substring(0, row.indexOf(',')));
                boolean inPlace = query.equals(SORTED) ? amount == amounts.length() : !amounts.get(amount);
                if (!inPlace || !row.endsWith(",1")) {
                    throw new AssertionError("A row is doubled or out of order: " + row);
                }
                amounts.set(amount);
            });
        }
        return amounts;
    }

    private long total(String name) {
        return rowan.get("/rowan/v1/fanout").path(name).asLong();
    }
}
