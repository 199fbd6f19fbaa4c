package dev.rowan.segments.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.planner.sql.SqlParameter;
import dev.rowan.segments.ingest.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class CorrectionTest {
    private static final String RAW = """
            'granularitySpec': {'rollup': false}, 'dimensionsSpec': {'dimensions':
              ['id', {'name': 'n', 'type': 'long'}, 'tags', {'name': 'doc', 'type': 'json'}]}""";
    private static final String ROLLED_UP = """
            'granularitySpec': {'queryGranularity': 'hour'}, 'dimensionsSpec': {'dimensions': ['id']}, 'metricsSpec': [
              {'type': 'count', 'name': 'events'}, {'type': 'longLast', 'name': 'newest', 'fieldName': 'n'},
              {'type': 'thetaSketch', 'name': 'people', 'fieldName': 'n'}]""";
    private static final List<String> EVENTS = List.of(
            "{'ts': '2026-01-01T10:10', 'id': 'a', 'n': 1, 'tags': ['x', 'y'], 'doc': {'k': 1}}",
            "{'ts': '2026-01-01T10:20', 'id': 'a', 'n': 2, 'tags': 'y'}",
            "{'ts': '2026-01-01T11:00', 'id': 'b', 'n': 3, 'doc': [1]}",
            "{'ts': '2026-01-02T10:15', 'id': 'c', 'n': 4, 'tags': 'z'}");

    @TempDir
    private Path folder;
    private Warehouse tables;

    @BeforeEach
    void load() {
        tables = new Warehouse(folder, 4 << 20).load(RAW, true, EVENTS);
    }

    @AfterEach
    void close() {
        tables.close();
    }

    @Test
    void anUpdateRewritesOnlyTheSegmentThatHoldsAMatch() {
        String second = tables.snapshot("t").table().segments().getLast().id();
        tables.write("UPDATE t SET n = n * 10, id = id || ? WHERE n = 2", new SqlParameter("VARCHAR", "!"));

        assertThat(tables.leased).containsExactly(Interval.ETERNITY);
        assertThat(tables.change.removed()).hasSize(1).doesNotContain(second);
        assertThat(tables.progress().processed()).isEqualTo(1);
        assertThat(tables.query("SELECT id, n, tags, doc FROM t"))
                .containsExactly("a,1,[x, y],{k=1}", "a!,20,[y],null", "b,3,null,[1]", "c,4,[z],null");
    }

    @Test
    void aStatementThatMatchesNothingCommitsNothing() {
        assertThat(tables.write("DELETE FROM t WHERE n > 9").change).isEqualTo(TableChange.none("t"));
        assertThat(tables.write("DELETE FROM t WHERE 1 = 0").change).isEqualTo(TableChange.none("t"));
    }

    @Test
    void aRowForWhichTheConditionIsNullStays() {
        tables.write("DELETE FROM druid.t AS e WHERE NOT (e.tags = 'z')");

        assertThat(tables.query("SELECT n FROM t")).containsExactly("3", "4");
    }

    @Test
    void subqueriesSeeTheTableAsItWasBeforeTheStatement() {
        tables.write("UPDATE t SET n = (SELECT SUM(o.n) FROM t o WHERE o.id = t.id) WHERE n < (SELECT MAX(n) FROM t)");
        assertThat(tables.query("SELECT n FROM t")).containsExactly("3", "3", "3", "4");

        tables.write("DELETE FROM t WHERE EXISTS (SELECT 1 FROM t o WHERE o.id = t.id AND o.__time > t.__time)"
                + " OR id IN (SELECT k FROM TABLE(INLINE(format => 'csv', data => ARRAY['c'])) (k VARCHAR))");
        assertThat(tables.query("SELECT id, tags FROM t")).containsExactly("a,[y]", "b,null");
    }

    @Test
    void listsAndDocumentsCanBeSet() {
        tables.write("UPDATE t SET tags = MV_APPEND(tags, 'w'), doc = JSON_OBJECT('n': n), id = ARRAY['p', 'q'] "
                + "WHERE tags = 'x' OR id = 'c'");
        tables.write("UPDATE t SET tags = NULL, doc = NULL WHERE n IN (2, 3)");

        assertThat(tables.query("SELECT id, tags, doc FROM t"))
                .containsExactly("[p, q],[x, y, w],{n=1}", "[a],null,null", "[b],null,null", "[p, q],[z, w],{n=4}");
    }

    @Test
    void aColumnThatASegmentLacksIsAddedToIt() {
        tables.write("INSERT INTO t SELECT TIMESTAMP '2026-02-01' AS __time, 0.5 AS extra PARTITIONED BY DAY")
                .write("UPDATE t SET extra = n WHERE id = 'b'");

        assertThat(tables.query("SELECT extra FROM t")).containsExactly("null", "null", "3.0", "null", "0.5");
    }

    @Test
    void rowsThatAReplaceHasHiddenDoNotComeBack() {
        tables.write("REPLACE INTO t OVERWRITE WHERE TIME_IN_INTERVAL(__time, '2026-01-01T11/PT1H') "
                        + "SELECT * FROM t WHERE 1 = 0 PARTITIONED BY HOUR")
                .write("UPDATE t SET n = -n");

        assertThat(tables.query("SELECT n FROM t")).containsExactly("-1", "-2", "-4");
    }

    @Test
    void aMovedRowIsTruncatedAndKeepsItsSketchAndTheOrderOfItsEvents() {
        tables.write("DROP TABLE t").load(ROLLED_UP, true, EVENTS)
                .write("UPDATE t SET __time = TIMESTAMP '2026-01-02 10:59:00', id = 'c' WHERE id = 'a'");

        assertThat(tables.snapshot("t").table().segments().stream().map(segment -> Intervals.format(segment.chunk())))
                .allMatch(chunk -> chunk.matches("2026-01-0[12]T00.*/2026-01-0[23]T00.*"));
        String totals = "SELECT EXTRACT(MINUTE FROM __time), SUM(events), LATEST(newest), "
                + "APPROX_COUNT_DISTINCT_DS_THETA(people) FROM t WHERE id = 'c' GROUP BY __time";
        assertThat(tables.query(totals)).containsExactly("0,3,2,3");
        assertThat(tables.compact("2026/2027").query(totals)).containsExactly("0,3,2,3");
        assertThat(tables.query("SELECT COUNT(*) FROM t")).containsExactly("2");
        assertThatThrownBy(() -> tables.write("UPDATE t SET people = 1")).hasMessageContaining("[people] is COMPLEX");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE t SET profit = 1                          | has no column [profit]
            UPDATE t SET n = 1, n = 2                        | [n] is set twice (line [1], column [21])
            UPDATE t SET n = 1 WHERE nope                    | 'nope' not found in any table (line [1], column [26])
            UPDATE t SET n = n / 2.0                         | [n] is LONG, and its new value [0.5]
            UPDATE t SET n = id WHERE n = 4                  | its new value [c] is not a number
            UPDATE t SET n = SUM(n)                          | cannot aggregate
            UPDATE t SET __time = 'tomorrow'                 | [__time] is a TIMESTAMP
            UPDATE t SET __time = NULL                       | [__time] cannot be set to [null]
            DELETE FROM missing                              | There is no table [missing]
            DELETE FROM sys.segments                         | Only the tables of the schema [druid]
            DELETE t                                         | Expected [FROM]
            DELETE FROM t WHERE n = 1 LIMIT 1                | unexpected token [LIMIT]
            DELETE FROM t FOR SYSTEM_TIME AS OF CURRENT_DATE | as it is now
            DROP TABLE missing                               | There is no table [missing]
            DROP TABLE t CASCADE                             | Expected the end
            """)
    void aMistakeIsNamedAndChangesNothing(String sql, String complaint) throws IOException {
        assertThatThrownBy(() -> tables.write(sql)).isInstanceOf(RowanException.class).hasMessageContaining(complaint);

        assertThat(tables.storedFiles()).isEqualTo(2);
    }

    @Test
    void aRollupSqlTableCanBeCompactedAndDroppedButNotCorrected() {
        String schema = "'dimensionsSpec': {'dimensions': ['id']}, "
                + "'rollupSql': 'SELECT COUNT(*) AS events, COUNT(DISTINCT id) AS ids FROM _input'";
        tables.write("DROP TABLE t").load(schema, true, EVENTS).load(schema, true, EVENTS).compact("2026/2027");

        assertThat(tables.change.added()).hasSize(2);
        assertThat(tables.query("SELECT events, ids FROM t")).containsExactly("8,3");
        assertThatThrownBy(() -> tables.write("DELETE FROM t")).hasMessageContaining("has a rollupSql");
        assertThat(tables.write("DROP TABLE t").table("t")).isEmpty();
    }

    @Test
    void dropRemovesAllTimeAndMayFindNothing() {
        assertThat(tables.write("DROP TABLE IF EXISTS t;").change).isEqualTo(TableChange.drop("t"));
        assertThat(tables.write("DROP TABLE IF EXISTS t").change).isEqualTo(TableChange.none("t"));
    }

    @Test
    void oneCachedPlanReadsEachVersionOfATable() {
        tables.write("UPDATE t SET n = 0");
        String sum = "SELECT SUM(t.n) FROM t FOR SYSTEM_TIME AS OF TIMESTAMP '1970-01-01 00:00:0%d'";

        assertThat(tables.query(sum.formatted(2))).containsExactly("10");
        long translations = tables.translations();
        assertThat(tables.query(sum.formatted(3))).containsExactly("0");
        assertThat(tables.translations()).isEqualTo(translations);
        assertThatThrownBy(() -> tables.query(sum.formatted(1))).hasMessageContaining("1970-01-01T00:00:01");
    }

    @Test
    void anEarlierVersionHasItsOwnColumnsAndCanMendThePresent() {
        tables.write("REPLACE INTO t OVERWRITE ALL SELECT __time, id, 0 AS m FROM t PARTITIONED BY DAY");
        String past = "druid.t FOR SYSTEM_TIME AS OF MILLIS_TO_TIMESTAMP(?) + INTERVAL '1' SECOND";
        SqlParameter second = new SqlParameter("BIGINT", 1000);

        tables.write("UPDATE t SET m = (SELECT MAX(n) FROM " + past + " was WHERE was.id = t.id) WHERE id <> ?",
                second, new SqlParameter("VARCHAR", "b"));

        assertThat(tables.query("SELECT m FROM t")).containsExactly("2", "2", "0", "4");
        assertThat(tables.query("SELECT * FROM " + past + " WHERE n = 4", second).getFirst()).endsWith("c,4,[z],null");
        assertThatThrownBy(() -> tables.query("SELECT * FROM t FOR SYSTEM_TIME AS OF 5"))
                .hasMessageContaining("needs a fixed timestamp");
    }

    @Test
    void aDryRunOfEachKindOfWriteReportsTotalsAndKeepsNothing() throws IOException {
        long revision = tables.catalog.revision();

        tables.write("SET dryRun = TRUE; UPDATE t SET __time = __time + INTERVAL '1' DAY, n = 30 WHERE id = 'b'");
        assertThat(report()).isEqualTo("4/10>4/37 3/6>2/3 1/4>2/34");
        assertThat(tables.leased).isEmpty();

        tables.write("SET dryRun = TRUE; DROP TABLE t");
        assertThat(report()).isEqualTo("4/10>0/ 3/6>0/ 1/4>0/");

        tables.write("SET dryRun = TRUE; REPLACE INTO t OVERWRITE WHERE TIME_IN_INTERVAL(__time, '2026-01-01T10/PT1H') "
                + "SELECT * FROM t WHERE n = 1 PARTITIONED BY HOUR");
        assertThat(report()).isEqualTo("3/6>2/4 3/6>2/4");

        ObjectNode append = Warehouse.loadOf(RAW + ", 'deduplicateBy': ['id']", true,
                List.of(EVENTS.getLast(), "{'ts': '2026-01-02', 'id': 'd', 'n': 5}"));
        append.putObject("context").put("dryRun", true);
        tables.submit(append);
        assertThat(report()).isEqualTo("1/4>2/9 1/4>2/9");
        assertThat(tables.progress().duplicates()).isEqualTo(1);

        tables.compact("2026-01-01/P1D", "'context': {'dryRun': true}",
                "'transformSpec': {'filter': {'type': 'selector', 'dimension': 'id', 'value': 'b'}}");
        assertThat(report()).isEqualTo("3/6>1/3 3/6>1/3");

        assertThat(tables.catalog.revision()).isEqualTo(revision);
        assertThat(tables.storedFiles()).isEqualTo(2);
    }

    /** Rows and the total of {@code n}, before and after, in all and then by chunk. */
    private String report() {
        JsonNode report = JsonMapper.shared().valueToTree(tables.progress().dryRun());
        return Stream.concat(Stream.of(report), report.get("chunks").valueStream())
                .map(entry -> Stream.of(entry.get("before"), entry.get("after"))
                        .map(side -> side.get("rows") + "/" + side.at("/totals/n").asString(""))
                        .collect(Collectors.joining(">")))
                .collect(Collectors.joining(" "));
    }
}
