package dev.rowan.system.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.standalone.RowanClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Checks of the writes that change stored rows, which hold for a standalone Rowan and for a cluster alike. */
public record Rewrites(RowanClient rowan, Path hundredRows) {
    private static final String CONFIG = "/druid/coordinator/v1/config/compaction";
    private static final String COMPACTION = "/druid/coordinator/v1/compaction";

    public void correctAndReadThePast() {
        Sales sales = new Sales(rowan, "corrected");
        sales.append(hundredRows);
        String loaded = rowan.sql("SELECT version FROM sys.segments WHERE datasource = 'corrected'")
                .at("/0/version").asString();

        assertThat(rowan.sql("SET dryRun = TRUE; DELETE FROM corrected").at("/0/dryRun").asString())
                .startsWith("{\"before\":{\"rows\":100,");
        assertThat(rowan.sql("UPDATE corrected SET amount = 0").at("/0/processed").asInt()).isEqualTo(100);
        assertThat(sales.totals().amount()).isZero();
        rowan.sql("DROP TABLE corrected");

        assertThat(rowan.hasTable("corrected")).isFalse();
        assertThat(new Sales(rowan, "corrected FOR SYSTEM_TIME AS OF '" + loaded + "'").totals())
                .isEqualTo(Sales.Totals.of(100));
    }

    public void raceLoadsOfTheSameEvents() {
        Sales sales = new Sales(rowan, "repeated");
        ObjectNode spec = JsonMapper.shared().readTree(sales.spec(true, List.of(hundredRows))).asObject();
        spec.withObject("/spec/dataSchema").putArray("deduplicateBy").add("__time").add("amount");
        List<String> tasks = Stream.generate(() -> rowan.submit(spec.toString())).limit(3).toList();
        tasks.forEach(task -> rowan.await(task, () -> {}));

        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(100));
        assertThat(tasks).extracting(task -> rowan.report(task).at("/rowStats/buildSegments/duplicates").asInt(0))
                .containsExactlyInAnyOrder(0, 100, 100);
    }

    public void compactByAConfig() {
        Sales sales = new Sales(rowan, "coarsened");
        sales.append(hundredRows);
        assertThatThrownBy(() ->
                rowan.post(CONFIG, "{\"dataSource\": \"coarsened\", \"skipOffsetFromLatest\": \"1d\"}"))
                .hasMessageContaining("skipOffsetFromLatest");
        rowan.post(CONFIG, """
                {"dataSource": "coarsened", "skipOffsetFromLatest": "PT0S",
                 "granularitySpec": {"segmentGranularity": "year"}}""");
        assertThat(rowan.get(CONFIG).findValuesAsString("dataSource")).containsExactly("coarsened");

        rowan.post(COMPACTION + "/compact", "");
        long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
        while (rowan.sql("SELECT 1 FROM sys.segments WHERE datasource = 'coarsened' AND is_active = 1").size() > 1) {
            assertThat(System.nanoTime()).isLessThan(deadline);
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }

        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(100));
        assertThat(rowan.get(COMPACTION + "/status?dataSource=coarsened").at("/latestStatus/0/segmentCountCompacted")
                .asInt()).isEqualTo(1);
        rowan.delete(CONFIG + "/coarsened");
        assertThat(rowan.get(CONFIG + "/coarsened/history")).hasSize(1);
        assertThatThrownBy(() -> rowan.get(CONFIG + "/coarsened")).hasMessageContaining("no compaction config");
    }
}
