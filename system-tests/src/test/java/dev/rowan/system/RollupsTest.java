package dev.rowan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.Rowans;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Views and {@code rollupSql} in the cases that generated histories do not reach. Each test has its own tables. */
class RollupsTest {
    private static final String CALLS = """
            2024-03-01T10:00:00Z,acme,10
            2024-03-01T11:30:00Z,acme,30
            2024-03-01T12:00:00Z,bolt,5
            2024-03-02T09:00:00Z,acme,50
            2024-03-03T23:00:00Z,bolt,0
            """;

    private static final String DAILY =
            "SELECT FLOOR(__time TO DAY) AS __time, shop, COUNT(*) AS n, AVG(ms) AS mean FROM %s GROUP BY 1, 2";

    private static RowanProcess process;
    private static RowanClient rowan;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        process = Rowans.standalone(folder);
        rowan = process.client();
    }

    @AfterAll
    static void stop() {
        process.close();
    }

    @Test
    void theCheapestViewAnswersUnlessTheContextSaysNot() {
        load("routed", CALLS);
        sql("CREATE MATERIALIZED VIEW routed_daily AS " + DAILY.formatted("routed"));
        sql("CREATE MATERIALIZED VIEW routed_total AS SELECT SUM(ms) AS total FROM routed");

        assertThat(viewsOf("SELECT AVG(ms) FROM routed")).containsExactly("routed_total");
        assertThat(viewsOf("SELECT COUNT(DISTINCT shop), SUM(ms) FROM routed")).containsExactly("routed_daily");
        assertThat(viewsOf("SELECT MAX(ms) FROM routed")).isEmpty();
        assertThat(viewsOf("SELECT COUNT(*) FROM routed WHERE ms > 5")).isEmpty();
        assertThat(sql("SET useRollups = FALSE; EXPLAIN PLAN FOR SELECT AVG(ms) FROM routed").getFirst())
                .doesNotContain("routed_total");

        String ragged = "SELECT shop, SUM(ms) FROM routed WHERE __time >= '2024-03-01 11:00:00' GROUP BY 1 ORDER BY 1";
        assertThat(viewsOf(ragged)).containsExactly("routed_daily");
        assertThat(sql(ragged)).containsExactly("acme|80", "bolt|5");
        assertThat(sql("SELECT name, source, rows_in, rows_stored, ratio, queries_served FROM sys.rollups"
                + " WHERE name LIKE 'routed%'"))
                .containsExactly("routed_daily|routed|5|4|1.25|1", "routed_total|routed|5|3|1.6666666666666667|0");
    }

    @Test
    void nativeQueriesReadGroupsAndAreRoutedToo() {
        load("plain", CALLS);
        sql("CREATE MATERIALIZED VIEW plain_monthly AS " + DAILY.formatted("plain").replace("DAY", "MONTH"));
        sql("CREATE MATERIALIZED VIEW plain_shops AS SELECT shop, MAX(ms) AS most FROM plain GROUP BY 1");
        String query = """
                {"queryType": "timeseries", "dataSource": "%s", "intervals": ["2024/2025"], "granularity": "%s",
                 "aggregations": [{"type": "count", "name": "n"}]}""";

        assertThat(rowan.post("/druid/v2", query.formatted("plain_monthly", "day")).findValuesAsString("n"))
                .containsExactly("2");
        assertThat(rowan.post("/druid/v2", query.formatted("plain_shops", "all")).findValuesAsString("n"))
                .containsExactly("2");
        assertThat(rowan.post("/druid/v2", query.formatted("plain", "month")).findValuesAsString("n"))
                .containsExactly("5");
        assertThat(sql("SELECT SUM(queries_served) FROM sys.rollups WHERE source = 'plain'")).containsExactly("3");
        JsonNode described = rowan.post("/druid/v2", """
                {"queryType": "segmentMetadata", "dataSource": "plain_shops", "merge": true}""").path(0);
        assertThat(described.path("columns").propertyNames()).containsExactly("shop", "most");
        assertThat(described.path("numRows").asLong()).isEqualTo(2);
    }

    @Test
    void aViewKeepsItsLookupAndIsRoutedToOnlyWhileThatIsCurrent() {
        load("looked", CALLS);
        setLookup("v1", "north");
        String byRegion = "SELECT LOOKUP(shop, 'regions', '?') AS region, COUNT(*) AS n FROM looked GROUP BY 1";
        sql("CREATE MATERIALIZED VIEW looked_up AS " + byRegion);
        sql("CREATE MATERIALIZED VIEW joined AS SELECT v, SUM(ms) AS total FROM looked"
                + " JOIN lookup.regions ON shop = k GROUP BY 1");
        assertThat(viewsOf(byRegion)).containsExactly("looked_up");

        setLookup("v2", "south");
        load("looked", "2024-03-04T00:00:00Z,acme,1");

        assertThat(viewsOf(byRegion)).isEmpty();
        assertThat(sql(byRegion)).containsExactlyInAnyOrder("south|4", "?|2");
        assertThat(sql("SELECT * FROM looked_up")).containsExactlyInAnyOrder("north|4", "?|2");
        assertThat(sql("SELECT * FROM joined")).containsExactly("north|91");
    }

    @Test
    void aViewOutlivesItsRowsButAnswersOnlyForThoseThatAreLeft() {
        load("aging", CALLS);
        sql("CREATE MATERIALIZED VIEW aging_daily AS " + DAILY.formatted("aging"));
        expire("aging", "2024-03-01/P1D");
        eventually("SELECT COUNT(*) FROM aging", "2");

        assertThat(viewsOf("SELECT SUM(ms) FROM aging")).containsExactly("aging_daily");
        assertThat(sql("SELECT SUM(ms) FROM aging")).containsExactly("50");
        sql("DELETE FROM aging WHERE shop = 'bolt'");
        assertThat(sql("SELECT shop, SUM(n) FROM aging_daily GROUP BY 1 ORDER BY 1"))
                .containsExactly("acme|3", "bolt|1");
        assertRefused("REPLACE INTO aging OVERWRITE WHERE __time >= '2024-03-01 10:00:00' AND __time < "
                + "'2024-03-01 11:00:00' SELECT * FROM aging WHERE FALSE PARTITIONED BY HOUR", "whole time chunk");

        expire("aging_daily", "2024-03-02/P1D");
        eventually("SELECT SUM(n) FROM aging_daily", "3");
        assertThat(sql("SELECT SUM(ms) FROM aging")).containsExactly("50");
    }

    @Test
    void aViewFollowsAColumnThatWidens() {
        load("widened", CALLS);
        sql("CREATE MATERIALIZED VIEW halves AS SELECT shop, SUM(ms / 2) AS total FROM widened GROUP BY 1");
        assertThat(sql("SELECT total FROM halves WHERE shop = 'bolt'")).containsExactly("2");

        sql("INSERT INTO widened SELECT TIMESTAMP '2024-03-05' AS __time, 'bolt' AS shop, 0.5 AS ms"
                + " PARTITIONED BY DAY");

        assertThat(sql("SELECT total FROM halves WHERE shop = 'bolt'")).containsExactly("2.75");
        eventually("SELECT rows_pending FROM sys.rollups WHERE name = 'halves'", "0");
        assertThat(sql("SELECT total FROM halves WHERE shop = 'bolt'")).containsExactly("2.75");
    }

    @Test
    void aViewThatFailsOnARowHoldsNoLoadUpAndRecoversWithACorrection() {
        load("divided", "2024-03-01T00:00:00Z,acme,10");
        String view = "CREATE MATERIALIZED VIEW %s AS SELECT SUM(100 / ms) AS rate FROM divided";
        sql(view.formatted("rates"));
        load("divided", "2024-03-02T00:00:00Z,acme,0");

        assertThat(sql("SELECT COUNT(*) FROM divided")).containsExactly("2");
        assertRefused("SELECT * FROM rates", "zero");
        assertRefused(view.formatted("more_rates"), "zero");
        assertThat(rowan.hasTable("more_rates")).isFalse();

        sql("UPDATE divided SET ms = 50 WHERE ms = 0");
        assertThat(sql("SELECT * FROM rates")).containsExactly("12");
    }

    @Test
    void pushedEventsShowInAViewAndInARollupSqlBeforeAnyCheckpoint() {
        load("pushed", CALLS);
        sql("CREATE MATERIALIZED VIEW pushed_daily AS " + DAILY.formatted("pushed"));
        String supervisor = """
                {"type": "push", "spec": {"dataSchema": %s}}""";
        rowan.post("/druid/indexer/v1/supervisor", supervisor.formatted(schema("pushed", null)));
        rowan.post("/druid/indexer/v1/supervisor", supervisor.formatted(
                schema("totals", "SELECT shop, COUNT(DISTINCT ms) AS kinds, AVG(ms) AS mean FROM _input GROUP BY 1")));

        for (String table : List.of("pushed", "totals")) {
            rowan.post("/v1/post/" + table, """
                    {"ts": "2024-03-01T01:00:00Z", "shop": "acme", "ms": 80}""");
            rowan.post("/v1/post/" + table, """
                    [{"ts": "2020-01-01", "shop": "acme", "ms": 80},
                     {"ts": "2024-03-01", "shop": "acme", "ms": 20}]""");
        }

        eventually("SELECT COUNT(*) FROM pushed", "8");
        assertThat(sql("SELECT n, mean FROM pushed_daily WHERE shop = 'acme' AND __time = '2024-03-01'"))
                .containsExactly("4|35.0");
        eventually("SELECT * FROM totals", "acme|2|60.0");
    }

    @Test
    void aRollupTakesOnlyWhatFitsItsDefinition() {
        String counted = "SELECT shop, COUNT(*) AS n FROM _input WHERE ms > 0 GROUP BY 1";
        JsonNode rows = rowan.report(load("fixed", counted, CALLS)).path("rowStats").path("buildSegments");
        load("fixed", counted.replace(" ", "\n  "), CALLS);
        load("source", CALLS);
        sql("CREATE MATERIALIZED VIEW fixed_view AS " + DAILY.formatted("source"));

        assertThat(List.of(rows.path("processed").asInt(), rows.path("thrownAway").asInt())).containsExactly(4, 1);
        assertThatThrownBy(() -> load("fixed", counted.replace("> 0", "> 1"), CALLS)).hasMessageContaining("new table");
        assertThatThrownBy(() -> load("fixed", CALLS)).hasMessageContaining("new table");
        assertThatThrownBy(() -> load("source", counted, CALLS)).hasMessageContaining("new table");
        assertThatThrownBy(() -> load("fixed_view", CALLS)).hasMessageContaining("materialized view");
        assertThatThrownBy(() -> load("other", "SELECT SUM(1 / ms) AS x FROM _input", CALLS))
                .hasMessageContaining("line 5").hasMessageContaining("zero");
        assertRefused("UPDATE fixed SET n = 0 WHERE TRUE", "no rows to correct");
        assertRefused("DELETE FROM fixed_view WHERE n = 1", "Correct [source]");
        assertRefused("DROP TABLE source", "fixed_view");
        assertRefused("DROP MATERIALIZED VIEW fixed", "is a table");
        assertRefused("CREATE MATERIALIZED VIEW again AS SELECT SUM(n) AS n FROM fixed", "is a rollup itself");
        assertRefused("CREATE MATERIALIZED VIEW fixed_view AS SELECT COUNT(*) AS n FROM source", "exists already");
        sql("CREATE MATERIALIZED VIEW IF NOT EXISTS fixed_view AS SELECT COUNT(*) AS n FROM source");
        sql("DROP MATERIALIZED VIEW IF EXISTS never_made");
        assertThat(sql("SELECT * FROM fixed ORDER BY 1")).containsExactly("acme|6", "bolt|2");
        assertThat(sql("SELECT COUNT(*) FROM fixed_view")).containsExactly("4");
    }

    private static void load(String table, String csv) {
        load(table, null, csv);
    }

    private static String load(String table, String rollupSql, String csv) {
        String task = rowan.submit("""
                {"type": "index_parallel", "spec": {"dataSchema": %s, "ioConfig": {"appendToExisting": true,
                 "inputSource": {"type": "inline", "data": %s},
                 "inputFormat": {"type": "csv", "columns": ["ts", "shop", "ms"]}}}}
                """.formatted(schema(table, rollupSql), JsonValues.write(csv)));
        rowan.await(task, () -> { });
        return task;
    }

    private static String schema(String table, String rollupSql) {
        return """
                {"dataSource": "%s", "timestampSpec": {"column": "ts"}, "granularitySpec": {"rollup": false},
                 "dimensionsSpec": {"dimensions": ["shop", {"name": "ms", "type": "long"}]}, "rollupSql": %s}
                """.formatted(table, JsonValues.write(rollupSql));
    }

    private static void setLookup(String version, String region) {
        rowan.post("/druid/coordinator/v1/lookups/config/__default/regions", """
                {"version": "%s", "lookupExtractorFactory": {"type": "map", "map": {"acme": "%s"}}}
                """.formatted(version, region));
    }

    private static void expire(String table, String interval) {
        rowan.post("/druid/coordinator/v1/rules/" + table, """
                [{"type": "dropByInterval", "interval": "%s"}, {"type": "loadForever"}]""".formatted(interval));
    }

    /** Each row as its values between bars. */
    private static List<String> sql(String statement) {
        return rowan.sql(statement).valueStream()
                .map(row -> row.valueStream().map(JsonNode::asString).collect(Collectors.joining("|")))
                .toList();
    }

    private static List<String> viewsOf(String query) {
        String plan = rowan.sql("EXPLAIN PLAN FOR " + query).path(0).path("PLAN").asString();
        return JsonMapper.shared().readTree(plan).path(0).path("rollups").valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private static void eventually(String query, String row) {
        await().atMost(Duration.ofMinutes(3)).ignoreException(RowanException.class)
                .untilAsserted(() -> assertThat(sql(query)).containsExactly(row));
    }

    private static void assertRefused(String statement, String reason) {
        assertThatThrownBy(() -> sql(statement)).isInstanceOf(RowanException.class).hasMessageContaining(reason);
    }
}
